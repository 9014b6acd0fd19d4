import FlatQueue from 'flatqueue';
import type { Budget, Loop, Solution } from './loop.js';
import { SMALL, solveSmall } from './small-loop.js';
import { SparseMatrix } from './sparse-matrix.js';

/** Only adding, multiplying and dividing are needed. Nothing is subtracted, so no digits cancel. */
interface Arithmetic {
  readonly encode: (number: number) => number;
  readonly decode: (number: number) => number;
  readonly add: (a: number, b: number) => number;
  readonly times: (a: number, b: number) => number;
  readonly over: (a: number, b: number) => number;
  readonly inRange: (number: number) => boolean;
}

const PLAIN: Arithmetic = {
  encode: (number) => number,
  decode: (number) => number,
  add: (a, b) => a + b,
  times: (a, b) => a * b,
  over: (a, b) => a / b,
  inRange: (number) => number > 1e-250 && number < 1e250,
};

/** For chances too small for a double, such as getting through 2,000 pages that each say "go on, or start again". */
const LOGARITHMS: Arithmetic = {
  encode: Math.log,
  decode: Math.exp,
  add: (a, b) => (a === -Infinity ? b : Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b)))),
  times: (a, b) => a + b,
  over: (a, b) => a - b,
  inRange: Number.isFinite,
};

/** Entries that elimination may add: enough for a loop of 700 states that all lead to each other, or a long thin one. */
const mostAdded = (size: number): number => Math.min(500_000 + 20 * size, 4_000_000);

class Elimination implements Solution {
  private readonly matrix: SparseMatrix;
  private readonly exit: number[];
  /** A removed node's chance of moving on: the sum of its other edges, never one minus its loop. */
  private readonly leaving: Float64Array;
  private readonly ins: Int32Array;
  private readonly outs: Int32Array;
  /** When each node was removed, from 1, or 0. */
  private readonly turn: Int32Array;
  private readonly order: number[] = [];
  private readonly queue = new FlatQueue<number>();
  /** The least cost with which each node is in the queue. */
  private readonly queued: Float64Array;

  constructor(
    private readonly loop: Loop,
    private readonly math: Arithmetic,
  ) {
    this.matrix = new SparseMatrix(loop.size, loop.size * 8);
    this.exit = loop.exit.map(math.encode);
    this.leaving = new Float64Array(loop.size);
    this.queued = new Float64Array(loop.size).fill(Infinity);
    [this.ins, this.outs, this.turn] = [0, 1, 2].map(() => new Int32Array(loop.size));
    loop.eachEdge((from, to, chance) => this.connect(from, to, math.encode(chance)));
  }

  /** Removes every node, fewest neighbours first. False if that would cost too much. */
  removeAll(budget: Budget): boolean {
    const { queue, loop } = this;
    const mostEntries = this.matrix.value.length + mostAdded(loop.size);
    for (let node = 0; node < loop.size; node++) this.enqueue(node);
    while (this.order.length < loop.size) {
      const cost = queue.peekValue() as number;
      const node = queue.pop() as number;
      if (this.turn[node] || this.queued[node] !== cost) continue;
      if (this.cost(node) > cost) {
        this.queued[node] = Infinity;
        this.enqueue(node);
        continue;
      }
      // No node is cheaper than this one, so giving up early spares work that could not finish.
      const foreseen = (cost * (loop.size - this.order.length)) / 3;
      if (foreseen > budget.steps || this.matrix.value.length > mostEntries) return false;
      budget.steps -= this.cost(node);
      this.remove(node);
    }
    return true;
  }

  outflow(inflow: readonly number[]): number[] | undefined {
    const { matrix, math, turn } = this;
    const visits = inflow.map(math.encode);
    for (const node of this.order) {
      const share = math.over(visits[node], this.leaving[node]);
      for (let entry = matrix.lastInRow[node]; entry >= 0; entry = matrix.earlierInRow.items[entry]) {
        const to = matrix.column.items[entry];
        if (turn[to] > turn[node]) visits[to] = math.add(visits[to], math.times(share, matrix.value[entry]));
      }
    }
    for (const node of this.order.toReversed()) {
      let arriving = visits[node];
      for (let entry = matrix.lastInColumn[node]; entry >= 0; entry = matrix.earlierInColumn.items[entry]) {
        const from = matrix.row.items[entry];
        if (turn[from] > turn[node]) arriving = math.add(arriving, math.times(visits[from], matrix.value[entry]));
      }
      visits[node] = math.over(arriving, this.leaving[node]);
      if (!math.inRange(this.leaving[node]) || !math.inRange(math.add(visits[node], math.encode(1)))) return undefined;
    }
    return visits.map((count, node) => math.decode(math.times(count, math.encode(this.loop.exit[node]))));
  }

  worth(rewards: readonly number[]): number[] | undefined {
    const { matrix, math, turn, leaving } = this;
    const worth = rewards.map(math.encode);
    for (const node of this.order) {
      if (!math.inRange(leaving[node])) return undefined;
      worth[node] = math.over(worth[node], leaving[node]);
      for (let entry = matrix.lastInColumn[node]; entry >= 0; entry = matrix.earlierInColumn.items[entry]) {
        const from = matrix.row.items[entry];
        if (turn[from] > turn[node]) worth[from] = math.add(worth[from], math.times(matrix.value[entry], worth[node]));
      }
    }
    for (const node of this.order.toReversed()) {
      for (let entry = matrix.lastInRow[node]; entry >= 0; entry = matrix.earlierInRow.items[entry]) {
        const to = matrix.column.items[entry];
        if (turn[to] > turn[node])
          worth[node] = math.add(worth[node], math.times(math.over(matrix.value[entry], leaving[node]), worth[to]));
      }
    }
    return worth.map(math.decode);
  }

  private cost(node: number): number {
    return this.ins[node] * this.outs[node];
  }

  /** A cost that has risen is found out when the node's turn comes. */
  private enqueue(node: number): void {
    const cost = this.cost(node);
    if (cost < this.queued[node]) this.queue.push(node, (this.queued[node] = cost));
  }

  private connect(from: number, to: number, chance: number): void {
    if (from === to) return;
    const entry = this.matrix.find(from, to);
    if (entry >= 0) {
      this.matrix.value[entry] = this.math.add(this.matrix.value[entry], chance);
    } else {
      this.matrix.insert(from, to, chance);
      this.outs[from]++;
      this.ins[to]++;
    }
  }

  /** Lets every way into the node lead straight to every way out of it. */
  private remove(node: number): void {
    const { matrix, math, turn } = this;
    turn[node] = this.order.push(node);
    const onward: number[] = [];
    let leaving = this.exit[node];
    for (let entry = matrix.lastInRow[node]; entry >= 0; entry = matrix.earlierInRow.items[entry]) {
      if (turn[matrix.column.items[entry]]) continue;
      onward.push(entry);
      leaving = math.add(leaving, matrix.value[entry]);
    }
    this.leaving[node] = leaving;
    for (let entry = matrix.lastInColumn[node]; entry >= 0; entry = matrix.earlierInColumn.items[entry]) {
      const from = matrix.row.items[entry];
      if (turn[from]) continue;
      const share = math.over(matrix.value[entry], leaving);
      this.outs[from]--;
      this.exit[from] = math.add(this.exit[from], math.times(share, this.exit[node]));
      for (const out of onward) this.connect(from, matrix.column.items[out], math.times(share, matrix.value[out]));
      this.enqueue(from);
    }
    for (const out of onward) {
      const to = matrix.column.items[out];
      this.ins[to]--;
      this.enqueue(to);
    }
  }
}

/** Asks a question of the solved loop. Nothing if solving it would cost too much. */
export function eliminate(
  loop: Loop,
  budget: Budget,
  ask: (solution: Solution) => number[] | undefined,
): number[] | undefined {
  const small = loop.size <= SMALL && solveSmall(loop);
  if (small) return ask(small);
  for (const math of [PLAIN, LOGARITHMS]) {
    const elimination = new Elimination(loop, math);
    if (!elimination.removeAll(budget)) return undefined;
    const answer = ask(elimination);
    if (answer) return answer;
  }
  return undefined;
}
