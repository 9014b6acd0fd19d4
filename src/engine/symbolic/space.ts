// Every state that a reader can reach, as one set for each page.
import { type Diagram, NONE, OverBudget } from '../../graph/diagram-table.js';
import type { Diagrams } from '../../graph/diagrams.js';
import { postOrder } from '../../graph/order.js';
import type { Page, Story } from '../../story/story.js';
import { linksOf } from '../exits.js';
import type { Encoding } from './encoding.js';
import { type Move, take, type Taking } from './moves.js';
import { PageRun } from './page-run.js';

/** A page that is reached. An arrival is a state, and a scene is an arrival together with the page's luck. */
export interface Reached extends Pick<
  PageRun,
  'page' | 'offers' | 'pieces' | 'endings' | 'broken' | 'silent' | 'mishaps' | 'draws' | 'picks' | 'mostCombinations'
> {
  readonly takings: readonly Taking[];
}

/** The pages, each before those that it leads to, except where a loop forbids it. */
export function readingOrder(story: Story): Page[] {
  const links = linksOf(story);
  // The search begins at node 0, which stands for the way in.
  const order = postOrder(links.length + 1, (node) => (node ? links[node - 1] : [story.start.index]).map((i) => i + 1));
  return order.reverse().flatMap((node) => story.pages[node - 1] ?? []);
}

export class Space {
  readonly story: Story;
  readonly diagrams: Diagrams;
  /** By page. */
  readonly arrivals: Diagram[];
  readonly first: Diagram;
  /** In story order. */
  reached: Reached[] = [];
  /** By page, the moves that some game makes. */
  readonly movesFrom: Move[][];
  readonly movesTo: Move[][];
  private readonly byPage = new Map<Page, Reached>();

  /** `onStep` is told whenever a piece of work is done. */
  constructor(
    readonly encoding: Encoding,
    readonly order: readonly Page[],
    private readonly onStep: () => void,
  ) {
    const { story, diagrams } = encoding;
    [this.story, this.diagrams] = [story, diagrams];
    diagrams.work.spend(10_000 + 10 * story.pages.length);
    this.arrivals = diagrams.list(story.pages.length);
    [this.movesFrom, this.movesTo] = [story.pages.map(() => []), story.pages.map(() => [])];
    const starts = story.variables.map(({ start }) => start);
    this.first = diagrams.keep(encoding.stateOf(story.start, encoding.pointOf(story.start, starts)));
  }

  on(page: Page): Reached {
    let reached = this.byPage.get(page);
    if (!reached) {
      const run = new PageRun(this.encoding, page).run();
      const { offers, pieces, endings, broken, silent, mishaps, draws, picks, mostCombinations } = run;
      const takings = offers.flatMap((offer) => (offer.open ? take(this.encoding, run, offer) : []));
      reached = { page, offers, pieces, endings, broken, silent, mishaps, draws, picks, mostCombinations, takings };
      this.byPage.set(page, reached);
    }
    return reached;
  }

  /** Whether some game meets a condition on a page. */
  happens(page: Page, when: Diagram): boolean {
    return this.diagrams.meets(this.arrivals[page.index], when);
  }

  /** The arrivals that can come to one of these scenes. */
  arrivalsOf(page: Page, scenes: Diagram): Diagram {
    return this.diagrams.forget(scenes, this.diagrams.cube(this.on(page).picks));
  }

  /** To be called between pieces of work. It frees any diagram that is neither kept nor in a list. */
  pause(): void {
    this.diagrams.sweep();
    if (this.diagrams.isCrowded) throw new OverBudget();
    this.onStep();
  }

  /** Calls `update` for each page that is waiting, until none is. It may `wake` any page. */
  settle(
    order: readonly Page[],
    first: readonly Page[],
    update: (page: Page, wake: (page: Page) => void) => void,
  ): void {
    const ranks = new Int32Array(order.length);
    order.forEach(({ index }, rank) => (ranks[index] = rank));
    const waiting = new Uint8Array(order.length);
    let next = 0;
    const wake = ({ index }: Page): void => {
      waiting[ranks[index]] = 1;
      if (!process.env.SWEEP) next = Math.min(next, ranks[index]);
    };
    first.forEach(wake);
    for (let rank; (rank = waiting.indexOf(1, next)) >= 0 || (rank = waiting.indexOf(1)) >= 0;) {
      this.diagrams.work.spend(5 + (Math.abs(rank - next) >> 6));
      waiting[(next = rank)] = 0;
      update(order[rank], wake);
    }
  }

  explore(): void {
    const { story, diagrams, arrivals } = this;
    const done = diagrams.list(story.pages.length);
    const fresh = diagrams.list(1);
    arrivals[story.start.index] = this.first;
    this.settle(this.order, [story.start], (page, wake) => {
      const moves = this.on(page).takings.flatMap((taking) => taking.moves);
      const follow = ({ to, relation, dropped }: Move): void => {
        this.pause();
        const before = arrivals[to.index];
        const from = process.env.FRONT
          ? diagrams.without(arrivals[page.index], done[page.index])
          : arrivals[page.index];
        arrivals[to.index] = diagrams.or(before, diagrams.after(from, relation, dropped));
        if (arrivals[to.index] !== before && to !== page) wake(to);
      };
      do {
        fresh[0] = arrivals[page.index];
        for (const move of moves) if (move.to === page) follow(move);
      } while (fresh[0] !== arrivals[page.index]);
      for (const move of moves) if (move.to !== page) follow(move);
      if (process.env.FRONT) done[page.index] = arrivals[page.index];
    });
    this.reached = story.pages.flatMap((page) => (arrivals[page.index] === NONE ? [] : this.on(page)));
    for (const { page, takings } of this.reached) {
      for (const move of takings.flatMap(({ moves }) => moves)) {
        if (!this.happens(page, move.when)) continue;
        this.movesFrom[page.index].push(move);
        this.movesTo[move.to.index].push(move);
      }
    }
  }
}
