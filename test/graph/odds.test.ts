import { expect, test } from 'vitest';
import { canReach, findComponents } from '../../src/graph/components.js';
import { stoppingOdds } from '../../src/graph/odds.js';
import { graphOf } from '../support/graphs.js';
import { range } from '../support/stories.js';

function oddsOf(lists) {
  const graph = graphOf(lists);
  const components = findComponents(graph);
  return stoppingOdds(
    graph,
    components,
    canReach(graph, components, (node) => !lists[node].length),
  );
}

test.each([45, 3000])('%i steps of "go on, or start again" end as their last page says', (steps) => {
  const odds = oddsOf([...range(steps).map((i) => [i + 1, 0]), [steps + 1, steps + 1, steps + 2], [], []]);
  expect(odds[steps + 1]).toBeCloseTo(2 / 3, 10);
});

test('two ways out, both too unlikely for a double, keep their proportion', () => {
  // From node 0, a ladder of 1,200 rungs and one of 1,201: the longer is half as likely.
  const ladder = (from, rungs, end) => range(rungs).map((i) => [i === rungs - 1 ? end : from + i + 1, 0]);
  const odds = oddsOf([[3, 1203], [], [], ...ladder(3, 1200, 1), ...ladder(1203, 1201, 2)]);
  expect(odds[1]).toBeCloseTo(2 / 3, 10);
});

test("a long corridor gives the gambler's odds", () => {
  const [length, start] = [50_000, 12_500];
  const odds = oddsOf([[start + 1], [], ...range(length - 1).map((i) => [i + 1, i + 3]), []]);
  expect(odds[length + 1]).toBeCloseTo(0.25, 10);
});

const cube = (bits, more) =>
  range(2 ** bits).map((node) => [...range(bits).map((bit) => node ^ (1 << bit)), ...more(node)]);

test('a loop too dense to eliminate is still solved if it drains', () => {
  // Leaving after an even number of steps has the chance 1 / (1 + 12/13).
  const isOdd = (node) => node.toString(2).replaceAll('0', '').length % 2;
  expect(oddsOf([...cube(12, (node) => [4096 + isOdd(node)]), [], []])[4096]).toBeCloseTo(13 / 25, 10);
});

test('a loop that neither method can solve gives no figure', () => {
  expect(oddsOf([...cube(13, (node) => (node === 8191 ? [8192] : [])), []])).toBeUndefined();
});
