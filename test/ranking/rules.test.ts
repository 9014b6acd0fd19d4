import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../src/runtime/random.js';
import { afterMatch } from '../../src/ranking/elo.js';
import { applyAnswers, drawPair } from '../../src/ranking/matches.js';
import { quicksort } from '../../src/ranking/quicksort.js';

test('Elo moves both ranks from their old values, and never below 1', () => {
  expect(afterMatch(1000, 1000, 1, 16)).toEqual([1008, 992]);
  expect(afterMatch(1000, 1400, 1, 32)).toEqual([1029, 1371]);
  expect(afterMatch(1000, 1400, 0.5, 16)).toEqual([1007, 1393]);
  expect(afterMatch(3, 3, 0, 16)).toEqual([1, 11]);
});

test('the sort agrees with the built-in one', () => {
  const lists = fc.array(fc.integer({ min: -20, max: 20 }), { maxLength: 200, size: 'max' });
  const agrees = (list) => void expect(quicksort([...list], (a, b) => a - b)).toEqual(list.toSorted((a, b) => a - b));
  fc.assert(fc.property(lists, agrees), { seed: 1 });
});

const N = 50_000;
test.each([
  ['sorted', (i) => i],
  ['reversed', (i) => -i],
  ['all-equal', () => 7],
  ['rising and falling', (i) => Math.min(i, N - i)],
])('the sort takes n log n comparisons on %s input', (_, at) => {
  let comparisons = 0;
  quicksort(
    Array.from({ length: N }, (_, i) => at(i)),
    (a, b) => (comparisons++, a - b),
  );
  expect(comparisons).toBeLessThan(2 * N * Math.log2(N));
});

test('every ordered pair of two different items is drawn, and no other', () => {
  const random = new Random(1);
  const pairs = new Set(Array.from({ length: 100 }, () => drawPair([...'abc'], random).join('')));
  expect([...pairs].sort()).toEqual(['ab', 'ac', 'ba', 'bc', 'ca', 'cb']);
});

test('answers find their items in a file that has changed', () => {
  const item = (rank, description) => ({ rank, description });
  const fresh = [item(500, 'twin'), item(1000, 'twin'), item(1000, 'moved'), item(1000, 'stays')];
  const answers = [
    { first: item(1000, 'twin'), second: item(900, 'moved'), score: 1 },
    { first: item(1000, 'deleted'), second: item(1000, 'stays'), score: 0 },
  ];
  applyAnswers(answers, fresh, 16);
  expect(fresh.map(({ rank }) => rank)).toEqual([500, 1008, 992, 1008]);
});
