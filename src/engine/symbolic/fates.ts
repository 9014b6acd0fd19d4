// What can still happen from each state, with some luck.
import { type Diagram, NONE } from '../../graph/diagram-table.js';
import type { Page } from '../../story/story.js';
import type { Move } from './moves.js';
import type { Reached, Space } from './space.js';

/** The states from which some game comes to a goal. */
export class Fate {
  /** By page. */
  readonly arrivals: Diagram[];
  private readonly goals: Diagram[];
  private readonly lost = new Map<Page, Diagram>();

  /** `goalOn` gives the scenes of a page that count. */
  constructor(
    private readonly space: Space,
    goalOn: (reached: Reached) => Diagram,
  ) {
    const { diagrams, story, movesTo, movesFrom } = space;
    const [arrivals, goals] = [diagrams.list(story.pages.length), diagrams.list(story.pages.length)];
    [this.arrivals, this.goals] = [arrivals, goals];
    for (const reached of space.reached) {
      const { page } = reached;
      space.pause();
      goals[page.index] = goalOn(reached);
      arrivals[page.index] = diagrams.and(space.arrivals[page.index], space.arrivalsOf(page, goals[page.index]));
    }
    const pages = space.reached.map(({ page }) => page);
    space.settle(space.order.toReversed(), pages, ({ index }, wake) => {
      let grew = false;
      for (const { to, relation, changed } of movesFrom[index]) {
        const before = arrivals[index];
        if (before === space.arrivals[index]) break;
        space.pause();
        const more = diagrams.and(space.arrivals[index], diagrams.before(arrivals[to.index], relation, changed));
        arrivals[index] = diagrams.or(before, more);
        grew ||= arrivals[index] !== before;
      }
      if (grew) for (const { from } of movesTo[index]) wake(from);
    });
  }

  /** The scenes on a page from which no game does. */
  lostOn(page: Page): Diagram {
    const { diagrams, arrivals, movesFrom } = this.space;
    let lost = this.lost.get(page);
    if (lost !== undefined) return lost;
    if (this.space.on(page).picks.length) {
      lost = diagrams.without(arrivals[page.index], this.goals[page.index]);
      for (const move of movesFrom[page.index]) if (lost) lost = diagrams.without(lost, this.savedBy(move));
    } else {
      lost = diagrams.without(arrivals[page.index], this.arrivals[page.index]);
    }
    this.lost.set(page, diagrams.keep(lost));
    return lost;
  }

  /** The scenes from which a move can keep the goal in reach. */
  savedBy({ from, to, picks, byLuck, changed, when }: Move): Diagram {
    const { diagrams, arrivals } = this.space;
    const isSafe = this.arrivals[to.index] === arrivals[to.index];
    const saved = isSafe ? when : diagrams.before(this.arrivals[to.index], byLuck, changed);
    return diagrams.forget(saved, diagrams.cube(picks.slice(this.space.on(from).picks.length)));
  }

  /** The scenes that are not lost, with the luck by which a move can lead from them to one that is. */
  crossedBy({ from, to, byLuck, changed }: Move): Diagram {
    const { space } = this;
    const { diagrams } = space;
    if (!this.arrivals[from.index] || !this.lostOn(to)) return NONE;
    const risky = diagrams.before(space.arrivalsOf(to, this.lostOn(to)), byLuck, changed);
    return diagrams.without(diagrams.and(this.arrivals[from.index], risky), this.lostOn(from));
  }
}
