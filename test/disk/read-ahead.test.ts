import { expect, test } from 'vitest';
import { loadSource, StoryFolder } from '../../src/project/story-folder.js';
import { build, turnto } from '../support/cli.js';
import { folder, read, scratch, write } from '../support/files.js';
import { numbered, range } from '../support/stories.js';

const SAVES = {
  'UTF-8': (text) => text,
  Notepad: (text) => `\ufeff${text.replaceAll('\n', '\r\n')}\x1a`,
  'Windows-1252': (text) => Buffer.from(text, 'latin1'),
  'UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'cut inside a letter': (text) => Buffer.from(`${text}é`).subarray(0, -1),
  'with a NUL': (text) => `${text}\0more`,
  'with a replacement character': (text) => `${text}\ufffd`,
  'rich text': (text) => `{\\rtf1 ${text}}`,
  long: (text) => text.repeat(3000),
  empty: () => '',
};

test.each(Object.keys(SAVES))('among many files, one that is saved as %s reads as it does alone', (name) => {
  const names = range(600).map((i) => `${i}.txt`);
  const saved = (i) => (i % 255 ? `Plain ${i}.\n` : SAVES[name](`Café ${i}.\n`));
  const story = new StoryFolder(folder(Object.fromEntries(names.map((file, i) => [file, saved(i)]))));
  story.expect(names);
  for (const file of names) {
    const findings = [];
    const source = story.read(file, 2 ** 20, findings);
    expect({ source, findings }).toEqual(loadSource(`${story.root}/${file}`, file, 2 ** 20));
  }
});

test('a story that two threads read has each text on its own page, and its faults in their own files', () => {
  const saves = [SAVES['UTF-8'], SAVES.Notepad, SAVES['Windows-1252']];
  const pages = range(6000).map((i) => saves[i % 3](`${i + 2}:On\n6002:Stop\n#\nCafé ${i + 1}.\n`));
  const story = folder(numbered(...pages, 'WIN\n#\n', 'LOSE\n#\n'));
  const site = build(story);
  expect(range(6000).filter((i) => !read(site, `pages/${i + 1}.html`).includes(`<p>Café ${i + 1}.</p>`))).toEqual([]);

  write(story, { 'page6000.txt': '{\\rtf1 WIN}' });
  const { stderr } = turnto(['build', story, '--out', scratch()], { exit: 1 });
  expect(stderr).toContain('page6000.txt:1:1: error not-text');
});
