import { expect, test } from 'vitest';
import { build, turnto } from '../support/cli.js';
import { folder, listFiles } from '../support/files.js';
import { readPage } from '../support/pages.js';
import { range } from '../support/stories.js';

const textsOf = (story) => {
  const pages = `${build(story)}/pages`;
  return listFiles(pages).map((name) => readPage(`${pages}/${name}`).text);
};

test('flavour that would divide by zero shows its lowest result', () => {
  const story = folder({ 'story.md': `## Gate\n\nYou get ${'{10 / either(2, 0)} '.repeat(8)}coins. {win}\n` });
  const wanted = `You get ${'5 '.repeat(8)}coins.`;
  expect(textsOf(story)[0]).toContain(wanted);
  expect(turnto(['play', story, '--seed', '2']).stdout).toContain(wanted);
});

test('flavour above a roll stays as it is after the roll', () => {
  const story = folder({
    'story.md': '## Gate\n\nYou count {random(1, 9999)} crows.\n\n{if 1d6 > 3}{win}{else}{lose}{end}\n',
  });
  const counts = textsOf(story).map((text) => /count (\d+) crows/.exec(text)[1]);
  expect(counts).toEqual(range(3).map(() => counts[0]));
});
