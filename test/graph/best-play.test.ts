import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bestPlay } from '../../src/graph/best-play.js';
import { findComponents } from '../../src/graph/components.js';
import { graphOf } from '../support/graphs.js';

/** Node 0 wins and node 1 loses. Every third node is a roll that can end the game, so that iterating settles. */
const isRoll = (node) => node % 3 === 2;
const games = fc
  .constantFrom(4, 9, 20, 60)
  .chain((size) =>
    fc.array(fc.array(fc.nat(size - 1), { minLength: 1, maxLength: 3 }), { minLength: size, maxLength: size }),
  )
  .map((lists) =>
    lists.map((list, node) => {
      if (node < 2) return [];
      const onward = list.filter((next) => next > 1 && next !== node);
      return isRoll(node) ? [list[0] % 2, ...onward] : [...onward, node];
    }),
  );

test('the best chance is the one that iterating comes to, in small loops and big', () => {
  const agrees = (lists) => {
    const chances = Float64Array.from(
      lists.flatMap((list, node) => list.map(() => (isRoll(node) ? 1 / list.length : -1))),
    );
    const graph = { ...graphOf(lists), chances };
    const { chance } = bestPlay(graph, findComponents(graph), (node) => node === 0);
    const iterated = lists.map((_, node) => Number(node === 0));
    for (let round = 0; round < 600; round++) {
      for (let node = 2; node < lists.length; node++) {
        const onward = lists[node].map((next) => iterated[next]);
        iterated[node] = isRoll(node) ? onward.reduce((a, b) => a + b) / onward.length : Math.max(...onward);
      }
    }
    iterated.forEach((each, node) => expect(chance[node]).toBeCloseTo(each, 9));
  };
  fc.assert(fc.property(games, agrees), { seed: 1, numRuns: 150 });
});
