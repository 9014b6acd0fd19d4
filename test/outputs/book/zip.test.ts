import fs from 'node:fs';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { archive } from '../../../src/outputs/book/archive.js';
import { packed } from '../../../src/outputs/book/zip.js';
import { build } from '../../support/cli.js';
import { folder, listFiles, read } from '../../support/files.js';
import { corridor, exported, ferry, PNG, unzipped } from './support.js';

test('holds the site as it is built, without the report or the bookmarks that a frame cannot keep', () => {
  const story = folder({ 'story.md': `${ferry}\n## Café\n\n{puzzle 2048}\n\n- {solved} [Out](#quay)\n` });
  const site = build(story, '--no-report');
  const names = listFiles(site).filter((name) => name !== '.turnto-files');
  const files = unzipped(exported(story, 'zip').file);
  const framed = (name) => read(site, name).replace(/^.*Bookmark any page.*\n/m, '');
  expect(files).toEqual(Object.fromEntries(names.map((name) => [name, framed(name)])));
  expect(names).toEqual(expect.arrayContaining(['index.html', 'pages/lighthouse.html', 'pages/café.html']));
});

test('holds 1,000 files, and past that the html export', () => {
  const others = Object.keys(unzipped(exported(corridor(2), 'zip').file)).length - 2;
  const full = exported(corridor(1000 - others), 'zip');
  expect(Object.keys(unzipped(full.file))).toHaveLength(1000);
  expect(full.stdout).not.toContain('itch.io');

  const story = folder(corridor(1001 - others));
  const over = exported(story, 'zip', { flags: ['--strict'] });
  expect(unzipped(over.file)).toEqual({ 'index.html': fs.readFileSync(exported(story, 'html').file, 'utf8') });
  expect(over.stdout).toMatch(/1,001 files.*itch\.io/);
});

const entries = [
  { path: 'stored', content: () => 'a'.repeat(100), stored: true },
  { path: 'streamed', content: () => ['b', Buffer.from('c'), 'é'] },
  { path: 'empty', content: () => '' },
];

test('an archive takes whole files and streams alike', () => {
  const files = unzipSync(Buffer.concat([...archive(entries)]));
  expect(Object.values(files).map((bytes) => Buffer.from(bytes).toString())).toEqual(['a'.repeat(100), 'bcé', '']);
});

test('an archive refuses to pass its limits', () => {
  expect([...archive(entries, { entries: 3, bytes: 1000 })]).not.toHaveLength(0);
  expect(() => [...archive(entries, { entries: 2, bytes: 1000 })]).toThrow('2 files');
  expect(() => [...archive(entries, { entries: 3, bytes: 150 })]).toThrow('4 GB');
  const packsSmall = [{ path: 'x', content: () => ['x'.repeat(5000)] }];
  expect(() => [...archive(packsSmall, { entries: 3, bytes: 1000 })]).toThrow('4 GB');
});

const pictured = (pages) => ({
  'story.md': corridor(pages)['story.md'].replace('Out.', '![Gulls](gulls.png) [Us](https://example.org/)'),
  'gulls.png': PNG,
});

test('keeps images as files when it falls back to one page', () => {
  const files = unzipped(exported(pictured(1001), 'zip').file);
  const [, src] = /<img src="([^"]*)" alt="Gulls"/.exec(files['index.html']);
  expect(Object.keys(files)).toEqual(['index.html', src]);
  expect(files['index.html']).toContain('href="https://example.org/" target="_blank"');
});

test.each(['compiled', 'sheet'])("a %s story's links to the web leave the frame", (state) => {
  const page = unzipped(exported(pictured(2), 'zip', { flags: ['--state', state] }).file)['pages/p1.html'];
  expect(page).toContain('href="https://example.org/" target="_blank"');
  expect(page.match(/_blank/g).length).toBe(page.match(/example\.org/g).length);
});

test("warns of each of itch.io's limits on size", () => {
  const warningsAt = (limits) => {
    const zip = packed(entries, { files: 1000, ...limits });
    expect([...zip.chunks()]).not.toHaveLength(0);
    return zip.warnings();
  };
  expect(warningsAt({ fileBytes: 100, bytes: 104 })).toEqual([]);
  expect(warningsAt({ fileBytes: 99, bytes: 103 })).toEqual([
    expect.stringMatching(/refuse this zip: stored is/),
    expect.stringMatching(/refuse this zip: it unpacks to/),
  ]);
});
