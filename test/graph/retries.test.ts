import { expect, test } from 'vitest';
import { bestPlay } from '../../src/graph/best-play.js';
import { canReach, findComponents } from '../../src/graph/components.js';
import { stoppingOdds } from '../../src/graph/odds.js';
import { chooserIn } from '../../src/graph/retries.js';
import { graphOf } from '../support/graphs.js';

const [CHOOSER, SLOW, QUICK, IDLE, WIN, LOSE] = [0, 1, 2, 3, 4, 5];
/** The slow roll mostly misses, but wins 3 times in 4 when it does not. The idle one never leads on. */
const lists = [[QUICK, SLOW, IDLE, CHOOSER, LOSE], [CHOOSER, WIN, LOSE], [CHOOSER, WIN, LOSE], [CHOOSER], [], []];
const graph = { ...graphOf(lists), chances: Float64Array.of(-1, -1, -1, -1, -1, 0.6, 0.3, 0.1, 0.2, 0.4, 0.4, 1) };
const components = findComponents(graph);

test('a choice and its rolls are known for what they are, and a loop of two choices is not', () => {
  expect(chooserIn(graph, components, components.of[SLOW])).toBe(CHOOSER);
  const two = { ...graphOf([[1], [2, 3], [0], []]), chances: Float64Array.of(-1, 0.5, 0.5, -1) };
  expect(chooserIn(two, findComponents(two), findComponents(two).of[0])).toBe(-1);
});

test('a perfect player keeps to the roll that is best in the end', () => {
  const { chance, next } = bestPlay(graph, components, (node) => node === WIN);
  expect(next[CHOOSER]).toBe(SLOW);
  [0.75, 0.75, 0.55, 0.75, 1, 0].forEach((each, node) => expect(chance[node]).toBeCloseTo(each, 12));
});

test.each([
  ['at the choice', CHOOSER, 0.7 / 2.2],
  ['at a roll', SLOW, 0.3 + (0.6 * 0.7) / 2.2],
])('a random reader who comes in %s', (_, start, win) => {
  const canStop = canReach(graph, components, (node) => node >= WIN);
  const odds = stoppingOdds(graph, components, canStop, start);
  [0, 0, 0, 0, win, 1 - win].forEach((each, node) => expect(odds[node]).toBeCloseTo(each, 12));
});
