import fs from 'node:fs';
import { expect, test } from 'vitest';
import { check, turnto } from '../support/cli.js';
import { folder, listFiles, read, snapshot } from '../support/files.js';
import { storyData, twee } from './twine.js';

const PASSAGES = [
  ['Café', 'Dust & "ash" <b>fall</b>.'],
  ['Gate', 'Rust.\n[[In->Café]]'],
];
const HTML = `<html><body>${storyData('Harlowe', PASSAGES, { start: 2 })}</body></html>`;
const TWEE = twee('Harlowe', Object.fromEntries(PASSAGES.toReversed()));
const STORY = `---
title: Tale
titles: false
breaks: true
---

## Gate

Rust.

- [In](#café)

## Café

Dust & "ash" **fall**.

{ending}
`;

function run(files, name, ...flags) {
  const cwd = folder(files, 'desk');
  return { cwd, ...turnto(['import', name, ...flags], { cwd, exit: null }) };
}

test.for([
  ['published HTML', { 'a.html': HTML }, 'a.html'],
  ['Twee', { 'a.twee': TWEE }, 'a.twee'],
  ['Twee from Windows', { 'a.txt': Buffer.from(`\ufeff${TWEE.replaceAll('\n', '\r\n')}`, 'utf16le') }, 'a.txt'],
  ['a folder', Object.fromEntries(TWEE.split(/^(?=::)/m).map((text, i) => [`src/${i}/a.tw`, text])), 'src'],
])('%s gives the same story, in a directory of its name', ([, files, name]) => {
  const { cwd, status, stdout } = run(files, name);
  expect([status, read(cwd, 'tale/story.md')]).toEqual([0, STORY]);
  expect(stdout).toMatch(/^Imported "Tale" from Harlowe into tale: 2 pages[^]*no findings/);
});

test('an archive of several stories becomes a shelf', () => {
  const { cwd } = run({ 'all.html': HTML + storyData('SugarCube', PASSAGES, { name: 'Other' }) }, 'all.html');
  expect(Object.keys(check(`${cwd}/all`, '--draft').stories)).toEqual(['other', 'tale']);
});

test('it ends with a soft-lock that Twine never showed', () => {
  const passages = { Top: '[[Pit]] [[Out]]', Pit: '(if: $rope)[[[Top]]]\n[[Wait->Pit]]', Out: 'Free.' };
  expect(run({ 'a.twee': twee('Harlowe', passages) }, 'a.twee').stdout).toMatch(
    /warning trap[^]*Route: top \(1\) → pit/,
  );
});

test('typed input, or too many files, gives the story a sheet', () => {
  const flags = Array.from({ length: 13 }, (_, i) => `$f${i} [[Flip|Top][$f${i} to not $f${i}]]`).join('\n');
  for (const Top of ['<<textbox "$name" "">>', flags]) {
    const { cwd, stdout } = run({ 'a.twee': twee('SugarCube', { Top }) }, 'a.twee');
    expect(read(cwd, 'tale/story.md')).toContain('\nstate: sheet\n');
    expect(stdout).toContain('It has "state: sheet"');
  }
});

test('--format names the format of a story that does not', () => {
  const files = { 'a.twee': twee('Snowman', { Top: '<<set $a to 1>>$a' }) };
  expect(run(files, 'a.twee').stderr).toMatch(/"Snowman".*--format sugarcube/);
  expect(read(run(files, 'a.twee', '--format', 'sugarcube').cwd, 'tale/story.md')).toContain('{a}');
});

test.for([
  ['a page of the web', { 'a.html': '<p>Hi</p>' }, /holds no Twine story/],
  ['an empty file', { 'a.twee': '' }, /holds no Twine story/],
  ['a story that is cut short', { 'a.html': HTML.slice(0, -50) }, /cut short/],
  ['Twine 1', { 'a.html': '<div id="storeArea"></div>' }, /Twine 1/],
  ['broken StoryData', { 'a.twee': TWEE.replace('"}', '') }, /a\.twee:4: StoryData/],
  ['deep hooks', { 'a.twee': twee('Harlowe', { Top: '(if: $a)['.repeat(50_000) }) }, /"Top" nests past/],
  ['deep macros', { 'a.twee': twee('SugarCube', { Top: '<<if $a>>'.repeat(50_000) }) }, /"Top" nests past/],
])('%s is refused, and nothing is written', ([, files, message]) => {
  const { cwd, status, stderr } = run(files, Object.keys(files)[0]);
  expect(stderr).toMatch(message);
  expect([status, fs.readdirSync(cwd)]).toEqual([2, Object.keys(files)]);
});

test('nothing is overwritten', () => {
  const { cwd, status, stderr } = run({ 'a.twee': TWEE, 'tale/story.md': 'Mine.' }, 'a.twee');
  expect([status, snapshot(`${cwd}/tale`)]).toEqual([2, { 'story.md': 'Mine.' }]);
  expect(stderr).toContain('--out');
});

test("the story's script is kept, and its setting for line ends is followed", () => {
  const script = 'Config.passages.nobr = true;';
  const { cwd } = run({ 'a.html': storyData('SugarCube', [['Top', 'one\ntwo']], { script }) }, 'a.html');
  expect(listFiles(`${cwd}/tale`)).toEqual(['_import.md', '_twine/script.js', 'story.md']);
  expect(read(cwd, 'tale/story.md')).toContain('\none two\n');
});
