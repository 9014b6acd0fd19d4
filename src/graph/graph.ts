/** A directed graph on the nodes 0 to size − 1. A node's edges lie in `edges` from `first[node]` up to the next node's. */
export interface Graph {
  readonly size: number;
  readonly first: Int32Array;
  readonly edges: Int32Array;
  /** By edge: the chance of each that luck takes, or -1 for those of a node where one is chosen. Absent if none is luck's. */
  readonly chances?: Float64Array;
}

export const isLuck = ({ first, chances }: Graph, node: number): boolean =>
  chances !== undefined && first[node] < first[node + 1] && chances[first[node]] >= 0;

/** The chance that a walk takes an edge of this node, if it chooses at random. */
export const chanceOf = ({ first, chances }: Graph, node: number, edge: number): number =>
  chances && chances[edge] >= 0 ? chances[edge] : 1 / (first[node + 1] - first[node]);

/** Items 0 to n − 1 sorted by a key: those with key k lie in `items` from `first[k]` up to `first[k + 1]`, rising. */
export interface Groups {
  readonly first: Int32Array;
  readonly items: Int32Array;
}

/** A counting sort. Items with a negative key are left out. */
export function groupBy(keys: Int32Array, keyCount: number): Groups {
  const first = new Int32Array(keyCount + 1);
  for (let item = 0; item < keys.length; item++) if (keys[item] >= 0) first[keys[item] + 1]++;
  for (let key = 0; key < keyCount; key++) first[key + 1] += first[key];
  const next = first.slice();
  const items = new Int32Array(first[keyCount]);
  for (let item = 0; item < keys.length; item++) if (keys[item] >= 0) items[next[keys[item]]++] = item;
  return { first, items };
}

export const membersOf = ({ first, items }: Groups, key: number): Int32Array =>
  items.subarray(first[key], first[key + 1]);
