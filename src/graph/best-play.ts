// The best chance of a goal, by policy iteration. A policy is solved exactly and changed only where that is strictly
// better, so a loop that costs nothing is never entered, and a slow one is not mistaken for a settled one.
import type { Components } from './components.js';
import { eliminate } from './eliminate.js';
import { type Graph, isLuck, membersOf } from './graph.js';
import type { Budget, Loop } from './loop.js';
import { MOST_EDGES, STEPS } from './odds.js';
import { chooserIn, wayOut } from './retries.js';

export interface BestPlay {
  /** By node. */
  readonly chance: Float64Array;
  /** By node where an edge is chosen: where the best one leads, or -1 if none can reach a goal. */
  readonly next: Int32Array;
}

/** Anything less is rounding. */
const BETTER = 1 + 1e-13;
/** How close the two bounds must come on a loop that is too dense to eliminate. */
const GAP = 1e-14;
/** Sweeps are cheap beside solving, and each carries news of a better way further round a loop. */
const SWEEPS = 4;
/** What a round of sweeping and solving costs for each edge, beside what elimination adds. */
const STEPS_PER_EDGE = 10;

class Play implements BestPlay {
  readonly chance: Float64Array;
  readonly next: Int32Array;
  private readonly local: Int32Array;
  private readonly budget: Budget = { steps: 5 * STEPS };
  private readonly eliminating: Budget = { steps: STEPS };

  constructor(
    private readonly graph: Graph,
    private readonly componentOf: Int32Array,
    isGoal: (node: number) => boolean,
  ) {
    this.chance = new Float64Array(graph.size);
    for (let node = 0; node < graph.size; node++) if (isGoal(node)) this.chance[node] = 1;
    this.next = new Int32Array(graph.size).fill(-1);
    this.local = new Int32Array(graph.size);
  }

  /** All that the component leads to must be settled already. Says whether it came to an end within the budget. */
  settle(nodes: Int32Array): boolean {
    const { first } = this.graph;
    let edges = 0;
    for (let i = 0; i < nodes.length; i++) {
      this.local[nodes[i]] = i;
      edges += first[nodes[i] + 1] - first[nodes[i]];
    }
    for (let isSolved = false; (this.budget.steps -= STEPS_PER_EDGE * edges) > 0; isSolved = true) {
      let sweeps = 0;
      while (sweeps < SWEEPS && this.sweep(nodes, sweeps % 2 === 0)) sweeps++;
      if (isSolved && !sweeps) return true;
      if (!this.evaluate(nodes, edges)) return false;
    }
    return false;
  }

  /** The same for the loop that a node makes with its rolls: each is worth taking until it leads somewhere. */
  settleRetries(chooser: number): void {
    const { graph, componentOf, chance } = this;
    const { first, edges } = graph;
    for (let edge = first[chooser]; edge < first[chooser + 1]; edge++) {
      const roll = edges[edge];
      if (roll !== chooser && componentOf[roll] === componentOf[chooser])
        chance[roll] = wayOut(graph, roll, chooser, chance) / (wayOut(graph, roll, chooser) || 1);
    }
    this.improve(chooser);
    for (let edge = first[chooser]; edge < first[chooser + 1]; edge++)
      if (edges[edge] !== chooser && componentOf[edges[edge]] === componentOf[chooser]) this.improve(edges[edge]);
  }

  /** Says whether the node's choice has changed. */
  improve(node: number): boolean {
    const { graph, chance, next } = this;
    const { first, edges, chances } = graph;
    if (chances && isLuck(graph, node)) {
      let sum = 0;
      for (let edge = first[node]; edge < first[node + 1]; edge++) sum += chances[edge] * chance[edges[edge]];
      chance[node] = sum;
      return false;
    }
    const before = next[node];
    if (before >= 0) chance[node] = chance[before];
    for (let edge = first[node]; edge < first[node + 1]; edge++) {
      if (chance[edges[edge]] <= chance[node] * BETTER) continue;
      next[node] = edges[edge];
      chance[node] = chance[edges[edge]];
    }
    return next[node] !== before;
  }

  private sweep(nodes: Int32Array, isBackwards: boolean): boolean {
    let isChanged = false;
    for (let i = 0; i < nodes.length; i++)
      isChanged = this.improve(nodes[isBackwards ? nodes.length - 1 - i : i]) || isChanged;
    return isChanged;
  }

  /** Visits the edges that luck or the present choices take. A node with no good choice yet has one, to -1. */
  private eachTaken(nodes: Int32Array, visit: (from: number, to: number, chance: number) => void): void {
    const { graph, next } = this;
    const { first, edges, chances } = graph;
    for (let from = 0; from < nodes.length; from++) {
      const node = nodes[from];
      if (!chances || !isLuck(graph, node)) visit(from, next[node], 1);
      else for (let edge = first[node]; edge < first[node + 1]; edge++) visit(from, edges[edge], chances[edge]);
    }
  }

  private evaluate(nodes: Int32Array, edges: number): boolean {
    const { chance, local, componentOf } = this;
    const component = componentOf[nodes[0]];
    const isInside = (node: number): boolean => node >= 0 && componentOf[node] === component;
    const exit = new Array<number>(nodes.length).fill(0);
    const rewards = exit.slice();
    let [least, most] = [Infinity, 0];
    this.eachTaken(nodes, (from, to, share) => {
      if (isInside(to)) return;
      const worth = to < 0 ? 0 : chance[to];
      exit[from] += share;
      rewards[from] += share * worth;
      least = Math.min(least, worth);
      most = Math.max(most, worth);
    });
    const loop: Loop = {
      size: nodes.length,
      exit,
      eachEdge: (visit) => this.eachTaken(nodes, (from, to, share) => isInside(to) && visit(from, local[to], share)),
    };
    const worth =
      least >= most
        ? rewards.fill(most)
        : ((edges <= MOST_EDGES ? eliminate(loop, this.eliminating, (done) => done.worth(rewards)) : undefined) ??
          this.squeeze(loop, rewards, edges, least, most));
    worth?.forEach((each, i) => (chance[nodes[i]] = each));
    return worth !== undefined;
  }

  /** Bounds the loop's worth from below and above until the two meet. */
  private squeeze(
    loop: Loop,
    rewards: readonly number[],
    edges: number,
    least: number,
    most: number,
  ): number[] | undefined {
    let [low, high] = [least, most].map((bound) => rewards.map(() => bound));
    while ((this.budget.steps -= 2 * edges) > 0) {
      const [lower, higher] = [rewards.slice(), rewards.slice()];
      loop.eachEdge((from, to, chance) => {
        lower[from] += chance * low[to];
        higher[from] += chance * high[to];
      });
      [low, high] = [lower, higher];
      if (low.every((bound, i) => high[i] - bound <= GAP * most)) return low;
    }
    return undefined;
  }
}

/** Nothing if that would cost too much. */
export function bestPlay(
  graph: Graph,
  components: Components,
  isGoal: (node: number) => boolean,
): BestPlay | undefined {
  const play = new Play(graph, components.of, isGoal);
  const { count, first, items } = components;
  for (let component = 0; component < count; component++) {
    const isAlone = first[component + 1] - first[component] === 1;
    const chooser = isAlone ? -1 : chooserIn(graph, components, component);
    if (isAlone) play.improve(items[first[component]]);
    else if (chooser >= 0) play.settleRetries(chooser);
    else if (!play.settle(membersOf(components, component))) return undefined;
  }
  return { chance: play.chance, next: play.next };
}
