// Dice, reveals, answers and return links, in the books of a compiled story.
import { expect, test } from 'vitest';
import { folder, read } from '../../support/files.js';
import { exported, mill, sectionsOf, textOf, unzipped } from './support.js';

const rowsOf = (text) => [...text.matchAll(/([\d–]+): turn to (\d+)/g)].map(([, numbers, to]) => [numbers, Number(to)]);

test('on paper a roll is a table, each of whose rows leads to its outcome', () => {
  const { file, stderr } = exported(mill, 'print');
  const sections = sectionsOf(file);
  const outcomesOf = (words) =>
    rowsOf(sections.find(({ text }) => text.includes(words)).text).map(([numbers, to]) => [
      numbers,
      /Dry|Wet|Silver|Weed/.exec(sections[to - 1].text)[0],
    ]);
  expect(outcomesOf('Slick stones. Roll two dice.')).toEqual([['2–7', 'Dry'], ['8–12', 'Wet']]); // prettier-ignore
  expect(outcomesOf('from 1 to 100').sort()).toEqual([['1–58', 'Weed'], ['59–100', 'Silver']]); // prettier-ignore
  expect(stderr).toContain('note rounded-odds');
  const table = [
    ...read(file)
      .split('<div class="random">')[1]
      .matchAll(/<td>(\d+)/g),
  ].map(([, number]) => +number);
  expect(table.sort((a, b) => a - b)).toEqual(Array.from({ length: 100 }, (_, i) => i + 1));
});

test('in an e-book a roll is a table of links', () => {
  const book = unzipped(exported(mill, 'epub').file);
  const roll = Object.values(book).find((html) => html.includes('Roll two dice.'));
  const after = (numbers) => book[`book/${new RegExp(`${numbers}:</b> <a href="([^"]*)`).exec(roll)[1]}`];
  expect([after('2–7'), after('8–12')]).toEqual([expect.stringContaining('Dry'), expect.stringContaining('Wet')]);
  expect(book['book/contents.xhtml']).toContain('random.xhtml');
});

test('on paper a reveal stands open, an answer is taken on trust, and the way back is a number', () => {
  const { file } = exported(mill, 'print');
  const sections = sectionsOf(file);
  expect(sections[0].text).toMatch(/Read the notice Keep out\..*If you know the answer\) Speak/);
  expect(read(file)).not.toMatch(/<details|<form|flour/);
  const returns = sections
    .filter(({ page }) => page === 'notes')
    .map(({ links }) => sections.find(({ id }) => id === links[0]).page);
  expect(new Set(returns)).toEqual(new Set(['yard', 'loft']));
});

test('an e-book has no form and nothing folded', () => {
  const first = unzipped(exported(mill, 'epub').file)['book/s1.xhtml'];
  expect(textOf(first)).toMatch(/Read the notice Keep out\..*If you know the answer/);
  expect(first).not.toMatch(/<details|<form|flour/);
});

test.each([
  ['2d6 > 7', true, false],
  ['d8 > 3', true, true],
  ['true', false, false],
])('a title page asks for dice, and explains their notation, as {if %s} needs', (test, ...wanted) => {
  const story = folder({ 'story.md': `## Leap\n\n{if ${test}}{win}{else}{lose}{end}` });
  for (const front of [read(exported(story, 'print').file), unzipped(exported(story, 'epub').file)['book/title.xhtml']])
    expect([front.includes('Have some dice at hand.'), front.includes('“2d8” means')]).toEqual(wanted);
});
