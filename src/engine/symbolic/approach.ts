// The search from a goal backwards. Its sets hold only the variables that bear on the goal, so they are often far smaller
// than those of the search from the start.
import { type Diagram, NONE } from '../../graph/diagram-table.js';
import type { Page } from '../../story/story.js';
import type { Goal, FoundState } from './distances.js';
import type { Space } from './space.js';

export class Approach {
  /** By how many choices are left: the arrivals that can meet a goal with no more, on the pages where those have grown. */
  private readonly rings: Map<Page, Diagram>[] = [];
  private readonly latest = new Map<Page, Diagram>();

  /** `held` is a list that saves its sets from sweeps. */
  constructor(
    private readonly space: Space,
    goals: readonly Goal[],
    private readonly held: Diagram[],
  ) {
    const ring = new Map<Page, Diagram>();
    held.length = 0;
    for (const { page, when } of goals) this.add(ring, page, space.withAnyLuck(when));
    this.rings.push(ring);
  }

  get length(): number {
    return this.rings.length - 1;
  }

  get edge(): ReadonlyMap<Page, Diagram> {
    return this.rings[this.length];
  }

  widen(): void {
    const { space } = this;
    const ring = new Map<Page, Diagram>();
    for (const [{ index }, set] of this.edge) {
      for (const { from, relation, changed } of space.movesTo[index]) {
        space.pause();
        this.add(ring, from, space.diagrams.before(set, relation, changed));
      }
    }
    this.rings.push(ring);
  }

  /** Plays on to a goal's page, from a spot on the edge that lies on a shortest route. */
  finish(from: FoundState): FoundState {
    const { diagrams, encoding, movesFrom } = this.space;
    return this.rings.slice(0, -1).reduceRight(({ page, depth, point, earlier }, ring): FoundState => {
      const here = encoding.stateOf(page, point);
      for (const move of movesFrom[page.index]) {
        const wanted = ring.get(move.to);
        const onward = wanted && diagrams.and(diagrams.after(here, move.relation, move.dropped), wanted);
        if (!onward) continue;
        const next = diagrams.pick(onward);
        const lucky = diagrams.and(here, diagrams.before(encoding.stateOf(move.to, next), move.byLuck, move.changed));
        const spot = { page, depth, point: diagrams.pick(lucky), earlier };
        return { page: move.to, depth: depth + 1, point: next, earlier: { spot, move } };
      }
      throw new Error(`no move leads on from a state on page ${page.id}`);
    }, from);
  }

  private add(ring: Map<Page, Diagram>, page: Page, more: Diagram): void {
    const known = this.latest.get(page) ?? NONE;
    const set = this.space.diagrams.or(known, more);
    if (set === known) return;
    ring.set(page, set);
    this.latest.set(page, set);
    this.held.push(set);
  }
}
