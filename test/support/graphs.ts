import fc from 'fast-check';

/** From a list of each node's successors. */
export function graphOf(lists) {
  const first = new Int32Array(lists.length + 1);
  lists.forEach((list, node) => (first[node + 1] = first[node] + list.length));
  return { size: lists.length, first, edges: Int32Array.from(lists.flat()) };
}

export const successorLists = fc
  .integer({ min: 1, max: 25 })
  .chain((size) => fc.array(fc.array(fc.nat(size - 1), { maxLength: 3 }), { minLength: size, maxLength: size }));
