import fs from 'node:fs';
import { expect, test } from 'vitest';
import { check } from '../../support/cli.js';
import { folder } from '../../support/files.js';
import { codesIn, FERRY, numbered, placesIn, reportOf } from '../../support/stories.js';

test.each([
  ['0:Back\n#\n', 'bad-navigation page4.txt:1:1', 'from 1 up'],
  ['1:Back\n2x:On\n#\n', 'bad-navigation page4.txt:2:1', '"2x" is not a page number'],
  ['1 Back\n#\n', 'bad-navigation page4.txt:1:1', 'Did you mean "1:Back"?'],
  ['LOOSE\n#\n', 'bad-navigation page4.txt:1:1', 'Did you mean "LOSE"?'],
  ['1:Back\nWIN\n#\n', 'bad-navigation page4.txt:2:1', 'cannot also offer'],
  ['WIN\nLOSE\n#\n', 'bad-navigation page4.txt:2:1', 'only one'],
  ['#\nText.\n', 'bad-navigation page4.txt:1:1', 'nothing above'],
  ['1:Back\nSome text.\nMore.\n', 'missing-separator page4.txt:2:1', 'just "#"'],
  ['', 'missing-separator page4.txt:1:1', 'is empty'],
  ['18446744073709551617:On\n#\n', 'missing-page page4.txt:1:1', 'from 1 to 4'],
  ['{\\rtf1 WIN}', 'not-text page4.txt:1:1', 'plain text'],
  [' +01 :Back\n#\n', 'loose-syntax page4.txt:1:1', 'page 1'],
  ['1:Back\n\n#\n', 'loose-syntax page4.txt:2:1', 'blank line'],
  ['1:Back\n #\n', 'loose-syntax page4.txt:2:1', 'before the "#"'],
  ['Lose \n#\n', 'loose-syntax page4.txt:1:1', 'capitals'],
])('%j is one finding', async (text, place, advice) => {
  const report = await reportOf({ ...FERRY, 'page4.txt': text });
  expect(placesIn(report)).toEqual([place]);
  expect(report.findings[0].message).toContain(advice);
});

test('the three rules for the whole story are errors, and warnings in a draft', async () => {
  const files = numbered('1:Stay\n#\n', '2:Stay\n#\n');
  expect(placesIn(await reportOf(files))).toEqual([
    'unreferenced-page page2.txt:1:1',
    'no-win page1.txt:1:1',
    'no-lose page1.txt:1:1',
  ]);
  expect((await reportOf(files, { draft: true })).ok).toBe(true);
});

test('a broken ending does not also make the story lack one', async () => {
  expect(codesIn(await reportOf({ ...FERRY, 'page2.txt': 'WON\n#\n' }))).toEqual(['bad-navigation']);
});

test('the story stops at the first gap, and says what it leaves out', async () => {
  const report = await reportOf({ ...FERRY, 'page6.txt': '', 'page0.txt': '', 'story.md': '', 'notes.txt': '' });
  expect([report.ok, report.pages, report.findings.map(({ file }) => file)]).toEqual([
    true,
    4,
    ['page0.txt', 'page6.txt', 'story.md'],
  ]);
  expect(codesIn(await reportOf({ 'page2.txt': 'WIN\n#\n' }))).toEqual(['missing-start']);
});

test('a page past the size limit is refused without being read', () => {
  const story = folder(FERRY);
  fs.truncateSync(`${story}/page2.txt`, 2 ** 28 + 1);
  expect(codesIn(check(story))).toEqual(['too-large']);
});

test('a page that links out of the story is not read', () => {
  const story = folder({ ...FERRY, '../secret.txt': 'WIN\n#\n' });
  fs.symlinkSync('../secret.txt', `${story}/page5.txt`);
  expect(check(story)).toMatchObject({ pages: 4, findings: [{ code: 'ignored-file', file: 'page5.txt' }] });
});
