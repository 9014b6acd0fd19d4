import type { RouteStep } from '../../diagnostics/finding.js';
import { HistoryNode } from '../../history/history.js';
import { type Dice, fairDice, loadedDice } from '../../runtime/dice.js';
import { Random, seedFrom } from '../../runtime/random.js';
import { type Arrival, arrivalAt, arrivalBy, type TypedText, withTyped } from '../../story/arrival.js';
import { routeOf, startOf } from '../../story/position.js';
import type { Story } from '../../story/story.js';

/** What decides the rolls of one game. */
interface Luck {
  readonly seed: string;
  /** The results that a save has settled, by their place in the game. */
  readonly settled: Map<string, readonly number[]>;
}

/** One page that the reader was shown, with what they typed there. */
export interface Turn extends Arrival {
  readonly typed?: TypedText;
  readonly luck: Luck;
}

export type History = HistoryNode<Turn>;

/** A step of a route, with what the reader typed on its page. */
export interface SavedStep extends RouteStep {
  typed?: TypedText;
}

const diceAt = (place: string, { seed }: Luck): Dice => fairDice(new Random(seedFrom(`${place} ${seed}`)));

/** Makes the turns of one sitting. A turn's luck comes from its place in the game, so undoing it gains nothing. */
export class Turns {
  private games = 0;

  constructor(
    readonly story: Story,
    private readonly seed: number,
  ) {}

  /** A new game, with new luck. Here and below, `rolls` are results that are settled already. */
  first(rolls: readonly number[] = []): History {
    const { story } = this;
    const luck: Luck = { seed: `${++this.games} ${this.seed}`, settled: new Map() };
    const dice = loadedDice(rolls, diceAt('start', luck));
    return new HistoryNode({ ...arrivalAt(story, startOf(story, dice), dice, diceAt('flavour', luck)), luck });
  }

  /** For a choice that is open. */
  next(history: History, choice: number, rolls: readonly number[] = []): History {
    const { state } = history;
    const { luck } = state;
    const place = `${history.number} ${state.scene.page.id} ${choice}`;
    if (rolls.length) luck.settled.set(place, rolls);
    const dice = loadedDice(luck.settled.get(place) ?? [], diceAt(place, luck));
    return history.push({ ...arrivalBy(this.story, state, choice, dice, diceAt(`flavour ${place}`, luck)), luck });
  }

  type({ state, previous }: History, typed?: TypedText): History {
    const turn = typed ? { ...withTyped(this.story, state, typed), typed: { ...state.typed, ...typed } } : state;
    return new HistoryNode(turn, previous);
  }

  routeOf(history: History): SavedStep[] {
    const turns = [...history].map(({ state }) => state).reverse();
    const route: SavedStep[] = routeOf(
      this.story,
      turns.flatMap(({ positions }) => positions),
    );
    let steps = 0;
    for (const { positions, typed } of turns) {
      steps += positions.length;
      if (typed) route[steps - 1].typed = typed;
    }
    return route;
  }
}
