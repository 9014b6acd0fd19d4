import { expect, test } from 'vitest';
import { check, turnto } from '../support/cli.js';
import { folder, read, scratch, snapshot } from '../support/files.js';

test.each(['markdown', 'numbered'])('starts a sound %s story, and names the next command', (format) => {
  const dir = scratch('my tale');
  expect(turnto(['init', dir, '--format', format]).stdout).toMatch(/turnto serve ['"].*my tale['"] --open/);
  expect(check(dir, '--strict')).toMatchObject({ ok: true, winnable: true, findings: [] });
  expect(read(dir, '.gitignore')).toContain('/dist/');
});

test("starts in a new repository, and leaves the repository's files alone", () => {
  const files = { '.gitignore': 'mine', 'README.md': '# Mine' };
  const dir = folder(files);
  expect(turnto(['init'], { cwd: dir }).stdout).toContain('turnto serve --open');
  expect(snapshot(dir)).toEqual({ ...files, 'story.md': expect.stringContaining('## ') });
});

test.each([
  ['markdown', 'story.md'],
  ['markdown', 'page1.txt'],
  ['markdown', 'notes/deep/plan.md'],
  ['numbered', 'Page3.txt'],
  ['numbered', 'story.md'],
  ['numbered', 'shelved/story.md'],
])('a %s starter is not written beside %s', (format, file) => {
  const dir = folder({ [file]: 'mine' });
  expect(turnto(['init', dir, '--format', format], { exit: 2 }).stderr).toContain('nothing was written');
  expect(snapshot(dir)).toEqual({ [file]: 'mine' });
});
