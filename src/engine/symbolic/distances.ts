// How few choices lead to each state. Sets that tell this are far bigger than those that only tell what is reached, so
// a page's are worked out only as deep as some question needs them.
import { type Diagram, NONE } from '../../graph/diagram-table.js';
import type { Point } from '../../graph/diagrams.js';
import type { Page } from '../../story/story.js';
import type { Space } from './space.js';

/** Something to look for on a page. Its condition must be kept, and some game must meet it. */
export interface Goal {
  readonly page: Page;
  readonly when: Diagram;
}

/** A state on a page with some luck, and the fewest choices that lead to it. */
export interface Spot {
  readonly page: Page;
  readonly depth: number;
  readonly point: Point;
}

export class Distances {
  /** By page: no game gets there in fewer choices. */
  private readonly least: Int32Array;
  /** By page, and by depth from its least: the arrivals that are no further than that. */
  private readonly layers: Diagram[][];

  constructor(private readonly space: Space) {
    const { story, movesFrom } = space;
    this.least = new Int32Array(story.pages.length).fill(-1);
    this.layers = story.pages.map(() => []);
    this.least[story.start.index] = 0;
    this.layers[story.start.index].push(space.first);
    const queue = [story.start];
    for (const { index } of queue) {
      for (const { to } of movesFrom[index]) {
        if (this.least[to.index] >= 0) continue;
        this.least[to.index] = this.least[index] + 1;
        queue.push(to);
      }
    }
  }

  /** The arrivals at a page that are no further than a depth, if that is worked out already. */
  known({ index }: Page, depth: number): Diagram | undefined {
    const layers = this.layers[index];
    if (depth < this.least[index]) return NONE;
    const all = this.space.arrivals[index];
    return layers.at(depth - this.least[index]) ?? (layers.at(-1) === all ? all : undefined);
  }

  /** The nearest of the goals, and the first of those that are equally near. */
  nearest<Found extends Goal>(goals: readonly Found[]): Found & Spot {
    const { diagrams } = this.space;
    for (let depth = goals.reduce((all, { page }) => Math.min(all, this.least[page.index]), Infinity); ; depth++) {
      for (const goal of goals) {
        const layer = this.within(goal.page, depth);
        if (diagrams.meets(layer, goal.when))
          return { ...goal, depth, point: diagrams.pick(diagrams.and(layer, goal.when)) };
      }
    }
  }

  /** The nearest goal for each key, nearest first. */
  nearestOfEach<Found extends Goal>(goals: readonly Found[], keyOf: (goal: Found) => unknown): (Found & Spot)[] {
    const groups = new Map<unknown, Found[]>();
    for (const goal of goals) {
      const key = keyOf(goal);
      if (!groups.get(key)?.push(goal)) groups.set(key, [goal]);
    }
    return [...groups.values()].map((group) => this.nearest(group)).sort((a, b) => a.depth - b.depth);
  }

  private within(wanted: Page, wantedDepth: number): Diagram {
    const { space, layers, least } = this;
    const { diagrams } = space;
    for (const stack: [Page, number][] = [[wanted, wantedDepth]]; stack.length;) {
      const [page, upTo] = stack[stack.length - 1];
      if (this.known(page, upTo) !== undefined) {
        stack.pop();
        continue;
      }
      const depth = least[page.index] + layers[page.index].length;
      const moves = space.movesTo[page.index];
      const height = stack.length;
      diagrams.work.spend(5 + moves.length);
      for (const { from } of moves) if (this.known(from, depth - 1) === undefined) stack.push([from, depth - 1]);
      if (stack.length > height) continue;
      space.pause();
      let layer = layers[page.index].at(-1) ?? NONE;
      for (const { from, relation, dropped } of moves) {
        const [earlier, sources] = [this.known(from, depth - 2), this.known(from, depth - 1)] as Diagram[];
        if (sources !== earlier)
          layer = diagrams.or(
            layer,
            diagrams.after(process.env.LFRONT ? diagrams.without(sources, earlier) : sources, relation, dropped),
          );
      }
      layers[page.index].push(diagrams.keep(layer));
    }
    return this.known(wanted, wantedDepth) as Diagram;
  }
}
