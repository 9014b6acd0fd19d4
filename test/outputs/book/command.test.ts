import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { EXPORT_FORMATS } from '../../../src/project/options.js';
import { Desk, manual } from '../../docs/examples.js';
import { bin, root, turnto } from '../../support/cli.js';
import { folder, read, snapshot } from '../../support/files.js';
import { corridor, exported, ferry, PNG } from './support.js';

const illustrated = { 'story.md': ferry.replace('Gulls.', '![Gulls](gulls.png)'), 'gulls.png': PNG };

const nameOf = (format) => `book.${format === 'print' ? 'html' : format}`;

/** Exports over an old file, which must survive, with nothing left beside it. */
function refused(files, format, exit, ...flags) {
  const name = nameOf(format);
  const dir = folder({ [name]: 'The last edition.' });
  const run = turnto(['export', folder(files), '--format', format, '--out', path.join(dir, name), ...flags], {
    exit,
  });
  expect(snapshot(dir)).toEqual({ [name]: 'The last edition.' });
  expect(run.stdout).toBe('');
  return run.stderr;
}

describe.each(EXPORT_FORMATS)('%s', (format) => {
  test('gives the same bytes in any directory and time zone', () => {
    const [west, east] = ['America/St_Johns', 'Pacific/Kiritimati'].map((TZ) =>
      fs.readFileSync(exported(illustrated, format, { env: { TZ } }).file),
    );
    expect(west.equals(east)).toBe(true);
  });

  test('stops at an error of the analysis', () => {
    expect(refused({ 'story.md': ferry.replace(' {lose}', '') }, format, 1)).toContain('error dead-end');
  });
});

test('--strict stops at a warning, of the story or of the book', () => {
  expect(refused({ 'story.md': ferry }, 'html', 1, '--strict')).toContain('warning unreachable-page');
  expect(refused(corridor(1001), 'print', 1, '--strict')).toContain('warning many-sections');
});

test('refuses more files than an archive holds', () => {
  expect(refused(corridor(65_535), 'epub', 2)).toContain('65,535 files');
});

test.skipIf(process.platform === 'win32').each(EXPORT_FORMATS)(
  'a failure half way through %s leaves the old file',
  (format) => {
    const name = nameOf(format);
    const dir = folder({ [name]: 'The last edition.' });
    const command = [process.execPath, bin, 'export', folder(corridor(50)), '--format', format, '--out', name];
    const run = spawnSync('sh', ['-c', 'ulimit -f 4 && exec "$@"', 'sh', ...command], { cwd: dir, encoding: 'utf8' });
    expect(run.status).toBe(2);
    expect(run.stderr).toContain('Cannot write book');
    expect(snapshot(dir)).toEqual({ [name]: 'The last edition.' });
  },
);

test('never replaces a file of the story', () => {
  const story = folder(illustrated);
  const before = snapshot(story);
  for (const name of Object.keys(illustrated)) {
    const run = turnto(['export', story, '--format', 'html', '--out', path.join(story, name)], { exit: 2 });
    expect(run.stderr).toContain('is part of the story');
  }
  expect(snapshot(story)).toEqual(before);
});

test('writes beside the story, and says what it wrote', () => {
  const cwd = folder({ 'story.md': ferry });
  const run = turnto(['export', '--format', 'print', '--out', 'books/ferry.html'], { cwd });
  expect(run.stdout).toMatch(/^Wrote books\/ferry\.html: 5 sections, \d+ KB\.\n/);
  expect(read(cwd, 'books/ferry.html')).toContain('Gulls.');
});

test('explains wrong usage', () => {
  const cwd = folder({ 'story.md': ferry });
  const usage = (...args) => turnto(['export', ...args], { cwd, exit: 2 }).stderr;
  expect(usage('--format', 'pdf', '--out', 'x')).toContain('html, epub, print, zip');
  expect(usage('--format', 'html')).toContain('--out');
  expect(usage('--format', 'html', '--out', '..')).toContain('not an ordinary file');
  expect(usage(path.join(root, 'stories'), '--format', 'html', '--out', 'x')).toContain('is a shelf');
});

test('the examples in the manual print what it shows', async () => {
  const desk = new Desk();
  await expect(desk.follow(read(manual('export.md')))).toMatchFileSnapshot(manual('export.md'));
  expect(desk.log).toHaveLength(EXPORT_FORMATS.length);
});
