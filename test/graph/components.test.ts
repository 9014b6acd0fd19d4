import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findComponents } from '../../src/graph/components.js';
import { graphOf, successorLists } from '../support/graphs.js';

test('nodes share a component exactly when each reaches the other, and edges never lead upwards', () => {
  fc.assert(
    fc.property(successorLists, (lists) => {
      const { of } = findComponents(graphOf(lists));
      const reached = lists.map((_, node) => new Set([node]));
      for (const set of reached) for (const node of set) for (const next of lists[node]) set.add(next);
      const pairs = (test) => lists.map((_, a) => lists.map((_, b) => test(a, b)));
      expect(pairs((a, b) => of[a] === of[b])).toEqual(pairs((a, b) => reached[a].has(b) && reached[b].has(a)));
      expect(lists.every((list, node) => list.every((next) => of[next] <= of[node]))).toBe(true);
    }),
    { seed: 1 },
  );
});
