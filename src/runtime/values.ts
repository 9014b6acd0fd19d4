import { type Dice, type Draw, lowestDice, type Roll } from './dice.js';
import { evaluate, type Expression, type Failure, type Scope, type Value } from './expression.js';
import { isOverflow } from './operators.js';
import { itemName, type ProgramPage, type Rules, slotsOf } from './program.js';

function listFormat(lang: string): Intl.ListFormat {
  try {
    // turnto's own English is British, with no comma before "and".
    return new Intl.ListFormat([lang === 'en' ? 'en-GB' : lang, 'en-GB']);
  } catch {
    return listFormat(lang.includes('-') ? lang.split('-')[0] : 'en');
  }
}

/** The variables' values during play. It logs each change, so that a search can try a choice and take it back. */
export class Values implements Scope {
  /** By slot. */
  readonly current: Value[];
  /** The slots that have been set, oldest first. */
  readonly changed: number[] = [];
  /** The draws that have been made, oldest first. Whoever wants them empties it. */
  rolls: Roll[] = [];
  dice: Dice = lowestDice;
  /** For draws that are only printed. */
  flavour: Dice = lowestDice;
  /** Why the last expression had no value. */
  failure: Failure | undefined = undefined;
  /** The page that the reader is on. */
  page: ProgramPage | undefined = undefined;
  private readonly overwritten: Value[] = [];
  private flavourInHand: Dice | undefined = undefined;
  private joiner: Intl.ListFormat | undefined = undefined;

  constructor(
    private readonly rules: Rules,
    from?: readonly Value[],
  ) {
    this.current = from ? [...from] : rules.variables.map(({ start }) => start);
  }

  get(name: string): Value {
    return this.current[this.rules.slots.get(name) ?? this.slotsOf(name)[0]];
  }

  slotsOf(name: string): number[] {
    return slotsOf(this.rules, name, this.page as ProgramPage);
  }

  itemsIn(set: string): string[] {
    return this.rules.sets.get(set)?.items.filter((item) => this.get(itemName(set, item))) ?? [];
  }

  listed(items: readonly string[]): string {
    const { lang, strings } = this.rules.settings;
    return items.length ? (this.joiner ??= listFormat(lang)).format(items) : strings.nothing;
  }

  roll(draw: Draw): number {
    if (this.flavourInHand) return this.flavourInHand(draw);
    const result = this.dice(draw);
    this.rolls.push({ draw, result });
    return result;
  }

  fail(failure: Failure): number {
    this.failure ??= failure;
    return NaN;
  }

  read(expression: Expression): Value {
    return evaluate(expression, this);
  }

  /** The analysis tries only the lowest results, so those stand in for any that give no value. */
  readFlavour(expression: Expression, dice = this.flavour): Value {
    this.flavourInHand = dice;
    const value = evaluate(expression, this);
    this.flavourInHand = undefined;
    if (dice === lowestDice || !(this.failure || isOverflow(value))) return value;
    this.failure = undefined;
    return this.readFlavour(expression, lowestDice);
  }

  set(slot: number, value: Value): void {
    this.changed.push(slot);
    this.overwritten.push(this.current[slot]);
    this.current[slot] = value;
  }

  /** Gives a variable a value, held within its bounds, and says whether that changed it. */
  assign(name: string, value: Value): boolean {
    const slot = this.rules.slots.get(name);
    if (slot === undefined) {
      const differing = this.slotsOf(name).filter((each) => this.current[each] !== value);
      for (const each of differing) this.set(each, value);
      return differing.length > 0;
    }
    const { min = -Infinity, max = Infinity } = this.rules.variables[slot];
    const before = this.current[slot];
    this.set(slot, typeof value === 'number' ? Math.min(max, Math.max(min, value)) : value);
    return this.current[slot] !== before;
  }

  /** Keeps the values as they are, and empties the logs. */
  forget(): void {
    this.changed.length = this.overwritten.length = this.rolls.length = 0;
  }

  /** Takes back all but the first `kept` changes. */
  rollBack(kept = 0): void {
    while (this.changed.length > kept) this.current[this.changed.pop() as number] = this.overwritten.pop() as Value;
  }
}
