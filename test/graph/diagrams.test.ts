import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ALL, NONE, OverBudget, Work } from '../../src/graph/diagram-table.js';
import { Diagrams } from '../../src/graph/diagrams.js';

const range = (length) => Array.from({ length }, (_, i) => i);
const BITS = 4;
const [POINTS, LEVELS] = [range(2 ** BITS), range(BITS).map((bit) => 2 * bit)];
const levelsIn = (mask, shift = 0) => LEVELS.filter((_, bit) => (mask >> bit) & 1).map((level) => level + shift);
const pointOf = (number, shift) => new Set(levelsIn(number, shift));

const point = fc.nat(POINTS.length - 1);
const table = fc.subarray(POINTS);
const holds = (...parts) => fc.assert(fc.property(...parts), { seed: Number(process.env.SEED ?? 1), numRuns: 200 });

const diagrams = new Diagrams(new Work(Infinity), 0);
const union = (sets) => sets.reduce((all, set) => diagrams.or(all, set), NONE);
const setOf = (points) => union(points.map((each) => diagrams.cube(LEVELS, pointOf(each))));
const where = (isIn) => setOf(POINTS.filter(isIn));

test('sets agree with their truth tables', () => {
  holds(table, table, point, (a, b, mask) => {
    diagrams.sweep();
    const [setA, setB] = [setOf(a), setOf(b)];
    expect(POINTS.filter((each) => diagrams.has(setA, pointOf(each)))).toEqual(a);
    expect(diagrams.count(setA, LEVELS)).toBe(a.length);
    expect(diagrams.and(setA, setB)).toBe(where((each) => a.includes(each) && b.includes(each)));
    expect(diagrams.or(setA, setB)).toBe(where((each) => a.includes(each) || b.includes(each)));
    expect(diagrams.without(setA, setB)).toBe(where((each) => a.includes(each) && !b.includes(each)));
    expect(diagrams.meets(setA, setB)).toBe(a.some((each) => b.includes(each)));
    expect(diagrams.forget(setA, diagrams.cube(levelsIn(mask)))).toBe(
      where((each) => a.some((other) => (other | mask) === (each | mask))),
    );
    if (a.length) expect(diagrams.has(setA, diagrams.pick(setA))).toBe(true);
  });
});

test('a relation leads forwards and backwards as its pairs do', () => {
  holds(table, fc.array(fc.tuple(point, point), { maxLength: 24 }), point, (points, drawn, mask) => {
    diagrams.sweep();
    const pairs = drawn.map(([from, to]) => [from, (from & ~mask) | (to & mask)]);
    const relation = union(
      pairs.map(([from, to]) => diagrams.and(setOf([from]), diagrams.cube(levelsIn(mask, 1), pointOf(to, 1)))),
    );
    const [set, changed] = [setOf(points), diagrams.cube(levelsIn(mask))];
    expect(diagrams.after(set, relation, changed)).toBe(
      setOf(pairs.filter(([from]) => points.includes(from)).map(([, to]) => to)),
    );
    expect(diagrams.before(set, relation, changed)).toBe(
      setOf(pairs.filter(([, to]) => points.includes(to)).map(([from]) => from)),
    );
  });
});

test('a sweep saves what is kept or listed', () => {
  const [list, kept] = [diagrams.list(1), diagrams.keep(setOf([1, 6, 11]))];
  list[0] = setOf([2, 7]);
  for (const each of POINTS) {
    where((other) => (other * each) % 7 > 2);
    diagrams.sweep();
  }
  expect([kept, list[0]]).toEqual([setOf([1, 6, 11]), setOf([2, 7])]);
});

test('a diagram may be deeper than the call stack', () => {
  const levels = range(100_000).map((bit) => 2 * bit);
  const [even, odd] = [0, 2].map((rest) => diagrams.cube(levels.filter((level) => level % 4 === rest)));
  const all = diagrams.and(even, odd);
  expect([diagrams.count(all, levels), diagrams.forget(all, all)]).toEqual([1, ALL]);
});

test('work stops at its budget or its limit, and an attempt costs the budget nothing', () => {
  const work = new Work(100);
  expect([work.attempt(10, () => work.spend(11) ?? 'done'), work.attempt(10, () => work.spend(10) ?? 'done')]).toEqual([
    undefined,
    'done',
  ]);
  expect(work.left).toBe(100);
  work.limit(30);
  expect(() => work.spend(31)).toThrow(OverBudget);
  work.limit(1000);
  expect(() => work.spend(70)).toThrow(OverBudget);
});
