import { type Graph, groupBy } from './graph.js';

/** Nodes in blocks that can be split in time proportional to the smaller part. */
class Partition {
  /** Each block's nodes lie together, with the marked ones first. */
  readonly nodes: Int32Array;
  readonly start: Int32Array;
  readonly end: Int32Array;
  private readonly position: Int32Array;
  private readonly marked: Int32Array;
  private readonly touched: number[] = [];

  constructor(
    readonly blockOf: Int32Array,
    public count: number,
  ) {
    const { first, items } = groupBy(blockOf, count);
    [this.start, this.end, this.position, this.marked] = [0, 1, 2, 3].map(() => new Int32Array(items.length));
    this.nodes = items;
    this.start.set(first.subarray(0, count));
    this.end.set(first.subarray(1));
    items.forEach((node, at) => (this.position[node] = at));
  }

  isAlone(node: number): boolean {
    return this.end[this.blockOf[node]] - this.start[this.blockOf[node]] === 1;
  }

  mark(node: number): void {
    const block = this.blockOf[node];
    if (!this.marked[block]) this.touched.push(block);
    const to = this.start[block] + this.marked[block]++;
    const other = this.nodes[to];
    this.nodes[this.position[node]] = other;
    this.position[other] = this.position[node];
    this.nodes[to] = node;
    this.position[node] = to;
  }

  /** Parts these nodes from the rest, and from those whose chance differs by more than rounding. It sorts them. */
  splitBy(nodes: number[], chances: Float64Array): void {
    if (nodes.length > 1) nodes.sort((a, b) => chances[a] - chances[b]);
    nodes.forEach((node, i) => {
      if (i && chances[node] > chances[nodes[i - 1]] * (1 + 1e-12)) this.split();
      this.mark(node);
    });
    this.split();
  }

  /** Parts each block's marked nodes from the rest. The smaller part becomes a new block. */
  split(): void {
    for (const block of this.touched.splice(0)) {
      const start = this.start[block];
      const end = this.end[block];
      const middle = start + this.marked[block];
      this.marked[block] = 0;
      if (middle === end) continue;
      const added = this.count++;
      if (middle - start <= end - middle)
        [this.start[added], this.end[added], this.start[block]] = [start, middle, middle];
      else [this.start[added], this.end[added], this.end[block]] = [middle, end, middle];
      for (let at = this.start[added]; at < this.end[added]; at++) this.blockOf[this.nodes[at]] = added;
    }
  }
}

/**
 * Splits blocks until two nodes share one only if their k-th edges lead to the same block, for every k, or, where
 * luck decides, if they have the same chance of each block. It gives the number of blocks. It changes `blockOf`. This is Hopcroft's algorithm, so a long chain costs n log n, not n².
 */
export function refine({ size, first, edges, chances }: Graph, blockOf: Int32Array, count: number): number {
  if (count === size) return count;
  const partition = new Partition(blockOf, count);

  // A node that is alone in its block cannot be split off, so its edges are left out.
  const sourceOf = new Int32Array(edges.length);
  const targetOf = new Int32Array(edges.length).fill(-1);
  let widest = 0;
  for (let node = 0; node < size; node++) {
    if (partition.isAlone(node)) continue;
    widest = Math.max(widest, first[node + 1] - first[node]);
    for (let edge = first[node]; edge < first[node + 1]; edge++) {
      sourceOf[edge] = node;
      targetOf[edge] = edges[edge];
    }
  }
  const incoming = groupBy(targetOf, size);

  // The edges into one block, chained by their rank among their source's edges.
  const lastOfRank = new Int32Array(widest).fill(-1);
  const earlier = targetOf;
  /** By node: the chance that luck takes it into the block. */
  const into = new Float64Array(chances ? size : 0);
  for (let block = 0; block < partition.count; block++) {
    const ranks: number[] = [];
    const lucky: number[] = [];
    for (let at = partition.start[block]; at < partition.end[block]; at++) {
      const node = partition.nodes[at];
      for (let i = incoming.first[node]; i < incoming.first[node + 1]; i++) {
        const edge = incoming.items[i];
        if (partition.isAlone(sourceOf[edge])) continue;
        if (chances && chances[edge] >= 0) {
          if (!into[sourceOf[edge]]) lucky.push(sourceOf[edge]);
          into[sourceOf[edge]] += chances[edge] || Number.MIN_VALUE;
          continue;
        }
        const rank = edge - first[sourceOf[edge]];
        if (lastOfRank[rank] < 0) ranks.push(rank);
        earlier[edge] = lastOfRank[rank];
        lastOfRank[rank] = edge;
      }
    }
    if (lucky.length) partition.splitBy(lucky, into);
    for (const node of lucky) into[node] = 0;
    for (const rank of ranks) {
      for (let edge = lastOfRank[rank]; edge >= 0; edge = earlier[edge]) partition.mark(sourceOf[edge]);
      lastOfRank[rank] = -1;
      partition.split();
    }
  }
  return partition.count;
}
