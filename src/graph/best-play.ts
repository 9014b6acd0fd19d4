// The best chance of a goal, by policy iteration. A policy is solved exactly and changed only where that is strictly
// better, so a loop that costs nothing is never entered, and a slow one is not mistaken for a settled one.
import { type Components, findComponents } from './components.js';
import { type Budget, worthOf } from './eliminate.js';
import { type Graph, isLuck, membersOf } from './graph.js';
import { IntList } from './int-list.js';
import { MOST_EDGES, STEPS } from './odds.js';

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

class Play implements BestPlay {
  readonly chance: Float64Array;
  readonly next: Int32Array;
  private readonly local: Int32Array;
  private readonly budget: Budget = { steps: 5 * STEPS };
  private readonly eliminating: Budget = { steps: STEPS };

  constructor(
    private readonly graph: Graph,
    isGoal: (node: number) => boolean,
  ) {
    this.chance = new Float64Array(graph.size).map((_, node) => Number(isGoal(node)));
    this.next = new Int32Array(graph.size).fill(-1);
    this.local = new Int32Array(graph.size);
  }

  /** Says whether it came to an end within the budget. */
  solve(components: Components): boolean {
    for (let isSolved = false; (this.budget.steps -= 3 * this.graph.edges.length) > 0; isSolved = true) {
      let isChanged = false;
      for (let component = 0; component < components.count; component++) {
        const [from, to] = [components.first[component], components.first[component + 1]];
        for (let sweep = 0, isMoving = true; isMoving && sweep < (to - from > 1 ? SWEEPS : 1); sweep++) {
          isMoving = false;
          for (let i = from; i < to; i++)
            isMoving = this.improve(components.items[sweep % 2 ? i : from + to - 1 - i]) || isMoving;
          isChanged ||= isMoving;
        }
      }
      if (isSolved && !isChanged) return true;
      if (!this.evaluate()) return false;
    }
    return false;
  }

  /** Says whether the node's choice has changed. */
  private improve(node: number): boolean {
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

  /** The graph with only the chosen edge at each choice. */
  private chosen(): Required<Graph> {
    const { graph, next } = this;
    const [first, edges, chances] = [new Int32Array(graph.size + 1), new IntList(), [] as number[]];
    const add = (to: number, chance: number): void => {
      edges.push(to);
      chances.push(chance);
    };
    for (let node = 0; node < graph.size; node++) {
      if (next[node] >= 0) add(next[node], 1);
      else if (graph.chances && isLuck(graph, node))
        for (let edge = graph.first[node]; edge < graph.first[node + 1]; edge++)
          add(graph.edges[edge], graph.chances[edge]);
      first[node + 1] = edges.length;
    }
    return { size: graph.size, first, edges: edges.view(), chances: Float64Array.from(chances) };
  }

  private evaluate(): boolean {
    const chosen = this.chosen();
    const { first, edges, chances } = chosen;
    const components = findComponents(chosen);
    for (let component = 0; component < components.count; component++) {
      const node = components.items[components.first[component]];
      if (components.first[component + 1] - components.first[component] > 1) {
        if (!this.evaluateLoop(chosen, components, membersOf(components, component))) return false;
      } else if (first[node] < first[node + 1]) {
        let sum = 0;
        for (let edge = first[node]; edge < first[node + 1]; edge++) sum += chances[edge] * this.chance[edges[edge]];
        this.chance[node] = sum;
      }
    }
    return true;
  }

  private evaluateLoop({ first, edges, chances }: Required<Graph>, { of }: Components, nodes: Int32Array): boolean {
    const { chance, local } = this;
    const [exit, rewards] = [new Float64Array(nodes.length), new Float64Array(nodes.length)];
    let [least, most, inside] = [Infinity, 0, 0];
    nodes.forEach((node, i) => {
      local[node] = i;
      for (let edge = first[node]; edge < first[node + 1]; edge++) {
        const worth = chance[edges[edge]];
        if (of[edges[edge]] === of[node]) inside++;
        else
          [exit[i], rewards[i], least, most] = [
            exit[i] + chances[edge],
            rewards[i] + chances[edge] * worth,
            Math.min(least, worth),
            Math.max(most, worth),
          ];
      }
    });
    const eachEdge = (visit: (from: number, to: number, chance: number) => void): void =>
      nodes.forEach((node, from) => {
        for (let edge = first[node]; edge < first[node + 1]; edge++)
          if (of[edges[edge]] === of[node]) visit(from, local[edges[edge]], chances[edge]);
      });
    const loop = { size: nodes.length, inflow: new Float64Array(nodes.length), exit, eachEdge };
    const worth =
      least >= most
        ? rewards.fill(most)
        : ((inside <= MOST_EDGES ? worthOf(loop, rewards, this.eliminating) : undefined) ??
          this.squeeze(loop, rewards, inside, least, most));
    if (worth) nodes.forEach((node, i) => (chance[node] = worth[i]));
    return worth !== undefined;
  }

  /** Bounds the loop's worth from below and above until the two meet. */
  private squeeze(
    loop: Parameters<typeof worthOf>[0],
    rewards: Float64Array,
    edges: number,
    least: number,
    most: number,
  ): Float64Array | undefined {
    let [low, high] = [least, most].map((bound) => new Float64Array(loop.size).fill(bound));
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
  const play = new Play(graph, isGoal);
  return play.solve(components) ? { chance: play.chance, next: play.next } : undefined;
}
