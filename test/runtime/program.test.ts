import { expect, test } from 'vitest';
import { chancesOf, loadedDice } from '../../src/runtime/dice.js';
import { OPERATORS } from '../../src/runtime/operators.js';
import { pageOf, rulesOf } from '../../src/runtime/program.js';
import { runPage, takeChoice } from '../../src/runtime/run.js';
import { Values } from '../../src/runtime/values.js';
import { programOf } from '../../src/story/program.js';
import { examine, vars } from '../support/stories.js';

test('a story runs from plain JSON', async () => {
  const { publication } = await examine(`${vars('gold: 0', 'bag: [rope]')}## Well

- [Dig](#hoard) {set gold += 2d6} {if gold > 7}{set bag += "ruby"}{end}

## Hoard

{gold} and {bag}. {win "Rich"}
`);
  const rules = rulesOf(JSON.parse(JSON.stringify(programOf(publication.story))));
  const values = new Values(rules);
  values.dice = loadedDice([9]);
  const well = runPage(rules, pageOf(rules, 'well'), values);
  const hoard = runPage(rules, pageOf(rules, takeChoice(rules, well, well.offers[0], values)), values);
  expect(hoard).toMatchObject({ decisions: [9, 'rope and ruby'], ending: 'win', endingName: 'Rich' });
});

test.each([
  [7, 2, 3, 1],
  [-7, 2, -4, 1],
  [7, -2, -4, -1],
  [-6, 3, -2, 0],
])('%i over %i rounds down to %i, and leaves %i', (a, b, quotient, rest) => {
  expect([OPERATORS['/'].apply(a, b), OPERATORS['%'].apply(a, b)]).toEqual([quotient, rest]);
});

test('the sums of dice have their exact chances, however small', () => {
  const twoDice = [...chancesOf({ count: 2, least: 1, most: 6 })];
  expect(twoDice.map((chance) => Math.round(chance * 36e9) / 1e9)).toEqual([1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]);
  expect(chancesOf({ count: 100, least: 1, most: 6 }).at(-1) * 6 ** 100).toBeCloseTo(1, 9);
});
