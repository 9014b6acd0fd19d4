// The commonest loop: a choice whose roll can miss, and be tried again. A fight has one in each of its states, and
// its odds need no elimination.
import type { Components } from './components.js';
import { type Graph, isLuck } from './graph.js';

/** With a smaller way out than this, the numbers might leave a double's range. */
const LEAST_WAY_OUT = 1e-20;

/** The node that chooses, if all the rest of the component are rolls that leave it or lead straight back. Or -1. */
export function chooserIn(graph: Graph, { of, first: starts, items }: Components, component: number): number {
  const { first, edges, chances } = graph;
  let chooser = -1;
  let back = -1;
  for (let i = starts[component]; i < starts[component + 1]; i++) {
    const node = items[i];
    if (!chances || !isLuck(graph, node)) {
      if (chooser >= 0) return -1;
      chooser = node;
      continue;
    }
    for (let edge = first[node]; edge < first[node + 1]; edge++) {
      if (of[edges[edge]] !== component) {
        if (chances[edge] < LEAST_WAY_OUT) return -1;
      } else if (back < 0) back = edges[edge];
      else if (back !== edges[edge]) return -1;
    }
  }
  return back === chooser ? chooser : -1;
}

/** The chance that a roll leads anywhere but back, with each outcome counted at its `worth`. */
export function wayOut({ first, edges, chances }: Graph, roll: number, back: number, worth?: Float64Array): number {
  let sum = 0;
  for (let edge = first[roll]; chances && edge < first[roll + 1]; edge++)
    if (edges[edge] !== back) sum += worth ? chances[edge] * worth[edges[edge]] : chances[edge];
  return sum;
}
