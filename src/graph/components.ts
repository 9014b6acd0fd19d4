import { type Graph, groupBy, type Groups } from './graph.js';

/** Strongly connected components. Edges lead only to the same component or to one with a lower number. */
export interface Components extends Groups {
  readonly count: number;
  readonly of: Int32Array;
}

/** Tarjan's algorithm, on a stack of its own. */
export function findComponents({ size, first, edges }: Graph): Components {
  const of = new Int32Array(size).fill(-1);
  const [order, low, path, waiting] = [0, 1, 2, 3].map(() => new Int32Array(size));
  const nextEdge = first.slice();
  let count = 0;
  let visited = 0;
  let depth = 0;
  let waitingCount = 0;

  const enter = (node: number): void => {
    order[node] = low[node] = ++visited;
    path[depth++] = waiting[waitingCount++] = node;
  };

  // Edges mostly lead to later nodes, so starting from the last keeps each search short, and memory is read in order.
  for (let root = size - 1; root >= 0; root--) {
    if (!order[root]) enter(root);
    while (depth) {
      const node = path[depth - 1];
      if (nextEdge[node] < first[node + 1]) {
        const next = edges[nextEdge[node]++];
        if (!order[next]) enter(next);
        else if (of[next] < 0) low[node] = Math.min(low[node], order[next]);
        continue;
      }
      if (--depth) low[path[depth - 1]] = Math.min(low[path[depth - 1]], low[node]);
      if (low[node] !== order[node]) continue;
      while (of[node] < 0) of[waiting[--waitingCount]] = count;
      count++;
    }
  }
  return { count, of, ...groupBy(of, count) };
}

/** Marks the nodes from which some goal can be reached. */
export function canReach(
  { first, edges }: Graph,
  components: Components,
  isGoal: (node: number) => boolean,
): Uint8Array {
  const reaches = new Uint8Array(components.count);
  const { of, items } = components;
  for (let i = 0; i < items.length; i++) {
    const node = items[i];
    let found = reaches[of[node]] === 1 || isGoal(node);
    for (let edge = first[node]; !found && edge < first[node + 1]; edge++) found = reaches[of[edges[edge]]] === 1;
    if (found) reaches[of[node]] = 1;
  }
  const marks = new Uint8Array(of.length);
  for (let node = 0; node < of.length; node++) marks[node] = reaches[of[node]];
  return marks;
}
