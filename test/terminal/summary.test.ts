import { expect, test } from 'vitest';
import { corridor } from '../outputs/report/stories.js';
import { turnto } from '../support/cli.js';
import { folder } from '../support/files.js';

function oddsIn(files, ...flags) {
  const { stdout, stderr } = turnto(['check', folder(files), ...flags]);
  return (stdout + stderr).match(/(?<=^ +)\S.*?(?= {2}(win|lose) )/gm);
}

test('check tells rare endings apart', () => {
  const odds = oddsIn(corridor(30));
  expect([odds[0], odds[8], odds[11], odds[14]]).toEqual(['50%', '0.2%', '1 in 4,100', '1 in 33,000']);
});

test('a sample makes no ending impossible, and none certain', () => {
  const sampled = ['--state', 'sheet', '--analysis', 'sampled'];
  expect(oddsIn(corridor(30), ...sampled).at(-1)).toMatch(/^<\d%$/);
  expect(oddsIn({ 'story.md': '## A\n\n{win}\n' }, ...sampled)).toEqual([expect.stringMatching(/^>9\d%$/)]);
});

test('check says so when the best choice runs no risk', () => {
  const story =
    '## Bank\n\n- [Swim](#river)\n- [Walk](#ford)\n\n## River\n\n{if d6 > 3}{win}{else}{lose}{end}\n\n## Ford\n\n{win}';
  const { stdout, stderr } = turnto(['check', folder({ 'story.md': story })]);
  expect(stdout + stderr).toContain('always makes the best choice wins 100% of games.');
});
