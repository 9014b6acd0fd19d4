// Elimination in a plain square of numbers. A fight can have a tiny loop in each of its states, and setting up the
// sparse matrix would cost twenty times as much as solving one.
import type { Loop, Solution } from './loop.js';

export const SMALL = 12;
const LEAST = 1e-20;

const matrix = new Float64Array(SMALL * SMALL);
const [exit, leaving] = [new Float64Array(SMALL), new Float64Array(SMALL)];
const connect = (from: number, to: number, chance: number): void => void (matrix[from * SMALL + to] += chance);

/** It holds until the next call. Nothing if a way on is so unlikely that the numbers might leave a double's range. */
export function solveSmall(loop: Loop): Solution | undefined {
  const { size } = loop;
  matrix.fill(0, 0, size * SMALL);
  for (let node = 0; node < size; node++) exit[node] = loop.exit[node];
  loop.eachEdge(connect);
  for (let node = 0; node < size; node++) {
    leaving[node] = exit[node];
    for (let to = node + 1; to < size; to++) leaving[node] += matrix[node * SMALL + to];
    if (leaving[node] < LEAST) return undefined;
    for (let from = node + 1; from < size; from++) {
      const share = matrix[from * SMALL + node] / leaving[node];
      if (!share) continue;
      exit[from] += share * exit[node];
      for (let to = node + 1; to < size; to++) matrix[from * SMALL + to] += share * matrix[node * SMALL + to];
    }
  }
  return {
    outflow: (inflow) => substitute(inflow, 1, SMALL).map((visits, node) => visits * loop.exit[node]),
    worth: (rewards) => substitute(rewards, SMALL, 1),
  };
}

/** Solves for `known`, along the edges or against them: the entry for `node` and `other` lies by those two strides. */
function substitute(known: readonly number[], nodeStride: number, otherStride: number): number[] {
  const result = known.slice();
  for (let node = 0; node < known.length; node++)
    for (let other = 0; other < node; other++)
      result[node] += (matrix[node * nodeStride + other * otherStride] * result[other]) / leaving[other];
  for (let node = known.length - 1; node >= 0; node--) {
    for (let other = node + 1; other < known.length; other++)
      result[node] += matrix[node * nodeStride + other * otherStride] * result[other];
    result[node] /= leaving[node];
  }
  return result;
}
