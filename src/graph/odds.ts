import type { Components } from './components.js';
import { eliminate } from './eliminate.js';
import { chanceOf, type Graph, membersOf } from './graph.js';
import type { Budget, Loop } from './loop.js';
import { chooserIn, wayOut } from './retries.js';

/** For each of the two methods. It is counted in steps, not seconds, so every machine gives the same report. */
export const STEPS = 100_000_000;
/** Larger loops take too much memory to eliminate. */
export const MOST_EDGES = 3_000_000;
const NEGLIGIBLE = 1e-13;

/** A walk that leaves the edges of luck to luck, and takes each of any other node's with the same chance. */
class Walk {
  /** The chance that has arrived at each node and not yet moved on. */
  readonly chance: Float64Array;
  private readonly localNumber: Int32Array;
  private readonly weights: number[] = [];

  constructor(
    private readonly graph: Graph,
    private readonly componentOf: Int32Array,
    start: number,
  ) {
    this.chance = new Float64Array(graph.size);
    this.chance[start] = 1;
    this.localNumber = new Int32Array(graph.size);
  }

  /** Shares `amount` out among those of the node's edges that lead to other nodes, or to other components. */
  spread(node: number, amount: number, leaveComponent: boolean): void {
    const { graph, componentOf } = this;
    const { first, edges } = graph;
    const home = leaveComponent ? componentOf[node] : -1;
    let ways = 0;
    for (let edge = first[node]; edge < first[node + 1]; edge++)
      if (edges[edge] !== node && componentOf[edges[edge]] !== home) ways += chanceOf(graph, node, edge);
    if (ways) this.chance[node] = 0;
    for (let edge = first[node]; edge < first[node + 1]; edge++)
      if (edges[edge] !== node && componentOf[edges[edge]] !== home)
        this.chance[edges[edge]] += amount * (chanceOf(graph, node, edge) / ways);
  }

  /** Moves all chance out of the loop that a node makes with its rolls. */
  leaveRetries(chooser: number): void {
    const { graph, componentOf, chance, weights } = this;
    const { first, edges } = graph;
    let ways = 0;
    for (let edge = first[chooser], i = 0; edge < first[chooser + 1]; edge++) {
      const next = edges[edge];
      const isRoll = next !== chooser && componentOf[next] === componentOf[chooser];
      // What has come to a roll from elsewhere is rolled first.
      if (isRoll && chance[next]) this.spread(next, chance[next], false);
      ways += weights[i++] = isRoll ? wayOut(graph, next, chooser) : Number(next !== chooser);
    }
    const amount = chance[chooser] / ways;
    chance[chooser] = 0;
    for (let edge = first[chooser], i = 0; edge < first[chooser + 1]; edge++, i++) {
      const next = edges[edge];
      if (componentOf[next] !== componentOf[chooser]) chance[next] += amount;
      else if (weights[i]) this.spread(next, amount * weights[i], true);
    }
  }

  /** Moves all chance out of a component that has a way out. False if that would cost too much. */
  leave(nodes: Int32Array, budgets: readonly Budget[]): boolean {
    const { chance } = this;
    const { first } = this.graph;
    let [edgeCount, entering] = [0, 0];
    for (const node of nodes) {
      edgeCount += first[node + 1] - first[node];
      entering += chance[node];
    }
    if (!entering) return true;
    const inflow: number[] = [];
    for (const node of nodes) inflow.push(chance[node] / entering);
    const outflow =
      edgeCount <= MOST_EDGES && eliminate(this.loopOf(nodes), budgets[0], (solution) => solution.outflow(inflow));
    if (!outflow) return this.drain(nodes, edgeCount, entering, budgets[1]);
    // All that enters leaves, which takes out the rounding of a long elimination.
    const scale = entering / outflow.reduce((sum, each) => sum + each);
    for (const node of nodes) chance[node] = 0;
    outflow.forEach((share, i) => this.spread(nodes[i], share * scale, true));
    return true;
  }

  /** Pushes chance on until next to none is left inside. What is left bounds the error, so the result is certain. */
  private drain(nodes: Int32Array, edgeCount: number, entering: number, budget: Budget): boolean {
    while ((budget.steps -= edgeCount) > 0) {
      for (const node of nodes) this.spread(node, this.chance[node], false);
      if (nodes.reduce((sum, node) => sum + this.chance[node], 0) > entering * NEGLIGIBLE) continue;
      for (const node of nodes) this.chance[node] = 0;
      return true;
    }
    return false;
  }

  private loopOf(nodes: Int32Array): Loop {
    const { graph, componentOf, localNumber } = this;
    const { first, edges } = graph;
    const component = componentOf[nodes[0]];
    const exit: number[] = [];
    for (const node of nodes) {
      let sum = 0;
      for (let edge = first[node]; edge < first[node + 1]; edge++)
        if (componentOf[edges[edge]] !== component) sum += chanceOf(graph, node, edge);
      localNumber[node] = exit.push(sum) - 1;
    }
    const eachEdge: Loop['eachEdge'] = (visit) => {
      for (const node of nodes)
        for (let edge = first[node]; edge < first[node + 1]; edge++)
          if (componentOf[edges[edge]] === component)
            visit(localNumber[node], localNumber[edges[edge]], chanceOf(graph, node, edge));
    };
    return { size: nodes.length, exit, eachEdge };
  }
}

/**
 * The chance that the walk stops at each node without edges, or nothing if a loop is too big to solve. `canStop` marks
 * the nodes that lead to one; chance that enters any other node stays there.
 */
export function stoppingOdds(
  graph: Graph,
  components: Components,
  canStop: Uint8Array,
  start = 0,
): Float64Array | undefined {
  const walk = new Walk(graph, components.of, start);
  const budgets = [{ steps: STEPS }, { steps: STEPS }];
  for (let component = components.count - 1; component >= 0; component--) {
    const node = components.items[components.first[component]];
    if (!canStop[node]) continue;
    const isAlone = components.first[component + 1] - components.first[component] === 1;
    const chooser = isAlone ? -1 : chooserIn(graph, components, component);
    if (isAlone) walk.spread(node, walk.chance[node], true);
    else if (chooser >= 0) walk.leaveRetries(chooser);
    else if (!walk.leave(membersOf(components, component), budgets)) return undefined;
  }
  return walk.chance;
}
