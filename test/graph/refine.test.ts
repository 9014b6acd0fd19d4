import fc from 'fast-check';
import { expect, test } from 'vitest';
import { refine } from '../../src/graph/refine.js';
import { graphOf, successorLists } from '../support/graphs.js';

const numberedInOrder = (keys) => keys.map((key) => [...new Set(keys)].indexOf(key));

test('it gives the blocks that splitting round by round does', () => {
  fc.assert(
    fc.property(successorLists, (lists) => {
      let slow = numberedInOrder(lists.map(({ length }) => length));
      const blocks = Int32Array.from(slow);
      const count = refine(graphOf(lists), blocks, new Set(slow).size);
      for (let round = 0; round < lists.length; round++)
        slow = numberedInOrder(lists.map((list, node) => [node, ...list].map((each) => slow[each]).join()));
      expect([count, numberedInOrder([...blocks])]).toEqual([new Set(slow).size, slow]);
    }),
    { seed: 1, numRuns: 300 },
  );
});
