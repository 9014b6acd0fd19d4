// Running a page, or taking a choice, once for each way in which its draws can fall.
import { chancesOf, type Dice, type Draw, MOST_COMBINATIONS, type Roll } from '../runtime/dice.js';
import { evaluate, type Expression, type Failure, hasDraw, namesIn, type Value } from '../runtime/expression.js';
import { Values } from '../runtime/values.js';

/** Runs something again and again, until each sequence of its picks has been made. */
class Odometer {
  private readonly picks: number[] = [];
  private readonly sizes: number[] = [];
  private depth = 0;

  pick(size: number): number {
    if (this.depth === this.picks.length) {
      this.picks.push(0);
      this.sizes.push(size);
    }
    return this.picks[this.depth++];
  }

  /** Moves on to the next sequence, if there is one. */
  turn(): boolean {
    const { picks, sizes } = this;
    this.depth = 0;
    while (picks.length && ++picks[picks.length - 1] === sizes[sizes.length - 1]) {
      picks.pop();
      sizes.pop();
    }
    return picks.length > 0;
  }
}

/** One value of an expression, with the lowest rolls that give it. */
interface Result {
  readonly value: Value;
  readonly failure?: Failure;
  readonly rolls: readonly Roll[];
  chance: number;
  combinations: number;
}

const MOST_REMEMBERED = 200_000;

export class RollingValues extends Values {
  /** Of the way in hand: its chance, and for how many combinations of draws it stands. */
  chance = 1;
  combinations = 1;
  private odometer: Odometer | undefined = undefined;
  private isGrouping = false;
  private readonly chances = new Map<string, Float64Array>();
  /** For an expression with draws, the names that it reads and its results for their values. */
  private readonly known = new Map<Expression, { names: string[]; results: Map<Value, Result[]> } | undefined>();
  private remembered = 0;

  /**
   * Calls `body` for each way, until it returns true. When `isGrouping`, all the rolls that give an expression one value
   * are one way, so that `2d6 + skill > 2d6 + 8` costs two runs and not 121.
   */
  everyWay(isGrouping: boolean, body: () => boolean | void): void {
    const { dice } = this;
    const odometer = (this.odometer = new Odometer());
    this.isGrouping = isGrouping;
    this.dice = this.diceOf(odometer, (chance) => (this.chance *= chance));
    do {
      this.rolls = [];
      this.chance = this.combinations = 1;
    } while (!body() && odometer.turn());
    this.dice = dice;
    this.isGrouping = false;
  }

  /** Within `everyWay`: each number below `size` in turn. */
  pick(size: number): number {
    return (this.odometer as Odometer).pick(size);
  }

  override read(expression: Expression): Value {
    const results = this.isGrouping && this.resultsOf(expression);
    if (!results) return evaluate(expression, this);
    const { value, failure, rolls, chance, combinations } = results[this.pick(results.length)];
    for (const roll of rolls) this.rolls.push(roll);
    this.chance *= chance;
    this.combinations *= combinations;
    this.failure = failure;
    return value;
  }

  private diceOf(odometer: Odometer, onChance: (chance: number) => void): Dice {
    return (draw) => {
      const chances = this.chancesOf(draw);
      const index = odometer.pick(chances.length);
      onChance(chances[index]);
      return draw.count * draw.least + index;
    };
  }

  private chancesOf(draw: Draw): Float64Array {
    const key = `${draw.count} ${draw.most - draw.least}`;
    const chances = this.chances.get(key) ?? chancesOf(draw);
    if (this.chances.size < 1000) this.chances.set(key, chances);
    return chances;
  }

  private resultsOf(expression: Expression): Result[] | undefined {
    let known = this.known.get(expression);
    if (!known) {
      if (this.known.has(expression)) return undefined;
      known = hasDraw(expression) ? { names: namesIn(expression), results: new Map() } : undefined;
      this.known.set(expression, known);
      if (!known) return undefined;
    }
    let key: Value | undefined;
    for (const name of known.names)
      for (const slot of this.slotsOf(name))
        key = key === undefined ? this.current[slot] : `${key}\0${this.current[slot]}`;
    key ??= '';
    let results = known.results.get(key);
    if (!results) {
      results = this.workOut(expression);
      if ((this.remembered += results.length) < MOST_REMEMBERED) known.results.set(key, results);
    }
    return results;
  }

  private workOut(expression: Expression): Result[] {
    const { dice, rolls } = this;
    const odometer = new Odometer();
    const results = new Map<Value, Result>();
    let [chance, tried] = [1, 0];
    this.dice = this.diceOf(odometer, (share) => (chance *= share));
    do {
      chance = 1;
      this.rolls = [];
      this.failure = undefined;
      const value = evaluate(expression, this);
      const failure = ++tried > MOST_COMBINATIONS ? 'too-many-rolls' : (this.failure as Failure | undefined);
      const key = failure ? `\0${failure}` : value;
      const result = results.get(key) ?? {
        value: failure ? NaN : value,
        failure,
        rolls: this.rolls,
        chance: 0,
        combinations: 0,
      };
      result.chance += chance;
      result.combinations++;
      if (tried > MOST_COMBINATIONS) results.clear();
      results.set(key, result);
    } while (tried <= MOST_COMBINATIONS && odometer.turn());
    [this.dice, this.rolls] = [dice, rolls];
    return [...results.values()];
  }
}
