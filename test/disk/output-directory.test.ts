import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { bin, build, launch, root, turnto } from '../support/cli.js';
import { folder, listFiles, read, scratch, snapshot, write } from '../support/files.js';
import { FERRY, numbered, range } from '../support/stories.js';

const LONGER = { ...FERRY, 'page4.txt': '5:On\n#\n', 'page5.txt': '1:Back\n#\n' };
const buildInto = (out, files, exit = 0, ...flags) =>
  turnto(['build', folder(files), '--out', out, ...flags], { exit });

test("stale files go, the user's stay, and unchanged ones are not rewritten", () => {
  const out = write(build(folder(LONGER)), { CNAME: 'mine' });
  fs.utimesSync(`${out}/pages/2.html`, 5, 5);
  buildInto(out, FERRY, 0, '--no-report');
  expect(snapshot(out)).toEqual({ ...snapshot(build(folder(FERRY), '--no-report')), CNAME: 'mine' });
  expect([fs.statSync(`${out}/pages/2.html`).mtimeMs, fs.existsSync(`${out}/report`)]).toEqual([5000, false]);
});

test('an output directory of the first format opens', () => {
  const out = scratch();
  fs.cpSync(path.join(root, 'test/fixtures/output-1'), out, { recursive: true });
  buildInto(out, FERRY);
  expect(snapshot(out)).toEqual({ ...snapshot(build(folder(FERRY))), 'pages/mine.html': 'mine\n' });
});

test('a build names the files edited by hand that it replaces or removes, once', () => {
  const out = build(folder(LONGER));
  for (const name of ['pages/2.html', 'pages/4.html', 'pages/5.html']) fs.appendFileSync(`${out}/${name}`, 'mine');
  expect(buildInto(out, FERRY).stderr.match(/\d\.html had been edited by hand, and is \w+/g)).toEqual([
    '5.html had been edited by hand, and is removed',
    '2.html had been edited by hand, and is replaced',
    '4.html had been edited by hand, and is replaced',
  ]);
  expect(buildInto(out, LONGER).stderr).not.toContain('by hand');
});

test('a copied site is not taken for an edited one, and a build that changes nothing writes nothing', () => {
  const out = scratch();
  fs.cpSync(build(folder(LONGER)), out, { recursive: true });
  expect(buildInto(out, FERRY).stderr).not.toContain('by hand');
  for (const name of listFiles(out)) fs.utimesSync(`${out}/${name}`, 5, 5);
  buildInto(out, FERRY);
  expect(listFiles(out).filter((name) => fs.statSync(`${out}/${name}`).mtimeMs !== 5000)).toEqual([]);
});

test('an output directory with checksums opens', () => {
  const out = scratch();
  fs.cpSync(path.join(root, 'test/fixtures/output-1-checksums'), out, { recursive: true });
  expect(buildInto(out, FERRY).stderr.match(/\w+\.html(?= had been edited)/g)).toEqual(['edited.html']);
  expect(snapshot(out)).toEqual(snapshot(build(folder(FERRY))));
});

test('errors, and warnings under --strict, leave the site as it was', () => {
  const out = build(folder(FERRY));
  const before = snapshot(out);
  buildInto(out, { ...LONGER, 'page2.txt': '' }, 1);
  buildInto(out, { ...LONGER, 'page2.txt': 'win\n#\n' }, 1, '--strict');
  expect(snapshot(out)).toEqual(before);
});

test('a directory that holds any of the story is refused, even with --force', () => {
  const story = folder({ 'story.md': '## A\n\n![](art/a.svg) [[B]]', 'art/a.svg': '<svg/>', 'part/b.md': '{win}' });
  const before = listFiles(path.dirname(story));
  for (const out of ['.', '..', 'art', 'part', 'story.md'])
    turnto(['build', '--out', out, '--force'], { cwd: story, exit: 2 });
  expect(listFiles(path.dirname(story))).toEqual(before);
});

test("someone else's directory or file needs --force", () => {
  const out = folder({ 'thesis.txt': 'mine' });
  expect(buildInto(out, FERRY, 2).stderr).toContain('--force');
  buildInto(out, FERRY, 0, '--force');
  buildInto(write(out, { 'pages/5.html': 'mine' }), LONGER, 2);
  expect([read(out, 'thesis.txt'), read(out, 'pages/5.html')]).toEqual(['mine', 'mine']);
});

test('nothing outside is touched through a link or a forged list', () => {
  const [out, outside] = [build(folder(LONGER)), folder({ '5.html': 'mine', hard: 'mine', soft: 'mine' })];
  const before = snapshot(outside);
  fs.appendFileSync(`${out}/.turnto-files`, `${path.relative(out, outside)}/soft\n${outside}/soft\nlink/soft\n`);
  for (const name of ['index.html', 'pages/1.html']) fs.rmSync(`${out}/${name}`);
  fs.symlinkSync(outside, `${out}/link`);
  fs.symlinkSync(`${outside}/soft`, `${out}/index.html`);
  fs.linkSync(`${outside}/hard`, `${out}/pages/1.html`);
  buildInto(out, LONGER);
  fs.rmSync(`${out}/pages`, { recursive: true });
  fs.symlinkSync(outside, `${out}/pages`);
  expect(buildInto(out, FERRY, 2).stderr).toContain('symbolic link');
  expect(snapshot(outside)).toEqual(before);
});

test('a name that composes only in lower case can be built again', () => {
  const files = { 'story.md': '## J\u030c\n\n{win}' };
  const out = build(folder(files));
  buildInto(out, files);
  expect(listFiles(`${out}/pages`)).toEqual(['\u01f0.html']);
});

test('a story on a shelf that has lost its first page stops the build', () => {
  const shelf = { 'one/story.md': '{win}', 'two/page2.txt': 'WIN\n#\n' };
  expect(buildInto(scratch(), shelf, 1).stderr).toContain('missing-start');
});

test('a fault on the writing thread of a big site is reported, and the next build is clean', () => {
  const files = numbered(
    ...range(2500).map((i) => `${i + 2}:On\n2502:Stop\n#\n${i === 2000 ? '語'.repeat(40_000) : 'word '.repeat(300)}`),
    'WIN\n#\n',
    'LOSE\n#\n',
  );
  const [story, out] = [folder(files), scratch()];
  const limited = spawnSync(
    'sh',
    ['-c', 'ulimit -f 100; exec "$@"', 'sh', process.execPath, bin, 'build', story, '--no-report', '--out', out],
    { encoding: 'utf8' },
  );
  expect([limited.status, limited.stderr]).toEqual([
    2,
    expect.stringMatching(/Cannot write .*2001\.html: the file would be larger/),
  ]);
  turnto(['build', story, '--out', out]);
  expect(JSON.stringify(snapshot(out)) === JSON.stringify(snapshot(build(story)))).toBe(true);
});

test('builds that start together do not mix', async () => {
  const corridor = (length) =>
    folder(
      numbered(...range(length).map((i) => `${i + 2}:On\n${length + 2}:Stop\n#\n${length}\n`), 'WIN\n#\n', 'LOSE\n#\n'),
    );
  const [stories, out] = [[700, 600, 500].map(corridor), scratch()];
  const ends = await Promise.all(stories.map((story) => launch(['build', story, '--out', out]).closed));
  expect(ends.map(([status]) => status)).toEqual([0, 0, 0]);
  expect(stories.map((story) => JSON.stringify(snapshot(build(story)))).includes(JSON.stringify(snapshot(out)))).toBe(
    true,
  );
});
