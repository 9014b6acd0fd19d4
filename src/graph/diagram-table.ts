// The nodes of binary decision diagrams. Equal diagrams are one node, so sets are compared as numbers.
import { IntList } from './int-list.js';

/** A set of points, or the condition that picks them out. */
export type Diagram = number;
export const NONE: Diagram = 0;
export const ALL: Diagram = 1;

export class OverBudget extends Error {}

/** Counts steps rather than seconds, so that every machine gives up at the same point. */
export class Work {
  /** It gives up when less than this is left. */
  private floor = 0;

  constructor(public left: number) {}

  spend(steps: number): void {
    if ((this.left -= steps) < this.floor) throw new OverBudget();
  }

  /** Allows no more than so many steps until it is called again. */
  limit(steps: number): void {
    this.floor = Math.max(0, this.left - steps);
  }

  /** Does a task, and says how many steps it took. */
  measure(task: () => void): number {
    const { left } = this;
    task();
    return left - this.left;
  }

  /** Does a task on an allowance of its own, and gives nothing if that is too little. */
  attempt<Result>(allowance: number, task: () => Result): Result | undefined {
    const { left, floor } = this;
    [this.left, this.floor] = [allowance, 0];
    try {
      return task();
    } catch (error) {
      if (error instanceof OverBudget) return undefined;
      throw error;
    } finally {
      [this.left, this.floor] = [left, floor];
    }
  }
}

/** A node is four numbers: its level, its two branches, and the next node in its bucket or in the free list. */
export const [LOW, HIGH] = [1, 2];
const NEXT = 3;
/** The level of `NONE` and `ALL`, below every other. */
export const LEAF = 2 ** 30 - 2;
const FREE = -1;

/** With their buckets and the cache, these take 350 MB. */
const MOST_NODES = 2 ** 24;
const MOST_CACHED = 2 ** 21;
/** A cached result is its two operands, a third with the operation in its low bits, and the answer. */
export const OPERATION_BITS = 3;

export function hash(a: number, b: number, c: number): number {
  const mixed = Math.imul(a, 0x9e3779b1) + Math.imul(b, 0x85ebca6b) + Math.imul(c, 0xc2b2ae35);
  return mixed ^ (mixed >>> 15);
}

export class DiagramTable {
  protected nodes = new Int32Array(4 * 1024);
  protected cache = new Int32Array(4 * 1024);
  private buckets = new Int32Array(1024);
  private end = 2;
  private free = 0;
  private used = 2;
  private survivors = 0;
  private readonly kept = new IntList();
  private readonly lists: Diagram[][] = [];

  /** `slack` is how many nodes may be made between two sweeps, at the least. */
  constructor(
    readonly work: Work,
    private readonly slack = 2 ** 18,
  ) {
    this.nodes[0] = this.nodes[4] = LEAF;
  }

  /** The diagram that is `low` where the bit at `level` is 0, and otherwise `high`. Both lie below that level. */
  node(level: number, low: Diagram, high: Diagram): Diagram {
    if (low === high) return low;
    if (!this.free && this.end === this.buckets.length) this.grow();
    const { nodes, buckets } = this;
    const bucket = hash(level, low, high) & (buckets.length - 1);
    for (let node = buckets[bucket]; node; node = nodes[node * 4 + NEXT])
      if (nodes[node * 4 + LOW] === low && nodes[node * 4 + HIGH] === high && nodes[node * 4] === level) return node;
    const node = this.free || this.end++;
    if (this.free) this.free = nodes[node * 4 + NEXT];
    nodes[node * 4] = level;
    nodes[node * 4 + LOW] = low;
    nodes[node * 4 + HIGH] = high;
    nodes[node * 4 + NEXT] = buckets[bucket];
    this.used++;
    return (buckets[bucket] = node);
  }

  /** Saves it from every sweep. */
  keep(diagram: Diagram): Diagram {
    if (diagram > ALL) this.kept.push(diagram);
    return diagram;
  }

  /** A list of empty sets. Whatever is in it at a sweep is saved. */
  list(length: number): Diagram[] {
    this.lists.push(new Array<Diagram>(length).fill(NONE));
    return this.lists[this.lists.length - 1];
  }

  /** Whether so much was saved at the last sweep that only small tasks are still sure of room. */
  get isCrowded(): boolean {
    return this.survivors > MOST_NODES / 2;
  }

  /** Now and then, frees every diagram that is neither kept nor in a list. Nothing else ever frees one. */
  sweep(): void {
    const { survivors } = this;
    if (this.used - survivors < Math.max(this.slack, Math.min(survivors, MOST_NODES / 8))) return;
    const { nodes, cache } = this;
    const saved = this.markSaved();
    [this.free, this.used] = [0, 2];
    for (let node = this.end - 1; node > ALL; node--) {
      if (saved[node]) {
        this.used++;
      } else {
        nodes[node * 4] = FREE;
        nodes[node * 4 + NEXT] = this.free;
        this.free = node;
      }
    }
    this.survivors = this.used;
    this.fillBuckets();
    for (let i = 0; i < cache.length; i += 4)
      if (!(saved[cache[i]] & saved[cache[i + 1]] & saved[cache[i + 2] >> OPERATION_BITS] & saved[cache[i + 3]]))
        cache[i + 2] = 0;
  }

  /** How many nodes each level has. */
  census(): Map<number, number> {
    const counts = new Map<number, number>();
    const step = Math.ceil(this.end / 100_000);
    for (let node = 2; node < this.end; node += step) {
      const level = this.nodes[node * 4];
      if (level !== FREE) counts.set(level, (counts.get(level) ?? 0) + step);
    }
    return counts;
  }

  private markSaved(): Uint8Array {
    const { nodes } = this;
    const saved = new Uint8Array(this.end).fill(1, 0, 2);
    const stack: Diagram[] = [];
    for (const roots of [this.kept.view(), ...this.lists]) {
      for (const root of roots) {
        for (let node: Diagram | undefined = root; node !== undefined; node = stack.pop()) {
          for (; !saved[node]; node = nodes[node * 4 + LOW]) {
            saved[node] = 1;
            stack.push(nodes[node * 4 + HIGH]);
          }
        }
      }
    }
    return saved;
  }

  private grow(): void {
    const size = this.buckets.length * 2;
    if (size > MOST_NODES) throw new OverBudget();
    const nodes = new Int32Array(size * 4);
    nodes.set(this.nodes);
    [this.nodes, this.buckets] = [nodes, new Int32Array(size)];
    if (size <= MOST_CACHED) this.cache = new Int32Array(size * 4);
    this.fillBuckets();
  }

  private fillBuckets(): void {
    const { nodes, buckets, end } = this;
    buckets.fill(0);
    for (let node = 2; node < end; node++) {
      if (nodes[node * 4] === FREE) continue;
      const bucket = hash(nodes[node * 4], nodes[node * 4 + LOW], nodes[node * 4 + HIGH]) & (buckets.length - 1);
      nodes[node * 4 + NEXT] = buckets[bucket];
      buckets[bucket] = node;
    }
  }
}
