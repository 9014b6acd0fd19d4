import { IntList } from '../../graph/int-list.js';
import { SequenceTable } from '../../graph/sequence-table.js';
import type { Roll } from '../../runtime/dice.js';
import type { Value } from '../../runtime/expression.js';
import type { Values } from '../../runtime/values.js';
import type { Page, Scene, Story } from '../../story/story.js';
import { isLive, type Liveness } from '../liveness.js';
import { Arrivals } from '../arrivals.js';

const ENDINGS = [undefined, 'win', 'lose', 'neutral'];

/** What stands in a look. A number is written as `number * SORTS + sort`. */
const [PIECE, TEXT, LOCKED, NAME, SORTS] = [0, 1, 2, 3, 4];

/** Gives equal numbers to what is equal. It holds only numbers and values, so it outlives edits to prose. */
export class Numbering {
  readonly arrivals: Arrivals;
  readonly looks = new SequenceTable();
  /** The scenes that rolls lead to. */
  private readonly outcomes = new SequenceTable();
  private readonly rolls = new SequenceTable();
  /** The state of each arrival, and of each outcome. */
  readonly ofArrival = new IntList();
  readonly ofOutcome = new IntList();
  private readonly starts: readonly Value[];
  private readonly showsValues: boolean;

  /** Without `liveness`, nothing is forgotten. */
  constructor(
    { variables, settings }: Story,
    private readonly liveness?: Liveness,
  ) {
    this.starts = variables.map(({ start }) => start);
    this.arrivals = new Arrivals(this.starts);
    this.showsValues = settings.state === 'compiled';
    this.rolls.finish();
  }

  get byteLength(): number {
    return this.arrivals.byteLength + this.looks.byteLength + this.outcomes.byteLength + this.rolls.byteLength;
  }

  arrival(page: Page, values: Values): number {
    return this.arrivals.add(page.index, values, this.liveness?.onArrival[page.index]);
  }

  /** Puts what no longer matters on a page back to its starting value, as restoring the arrival would. */
  forget(page: Page, values: Values): void {
    const live = this.liveness?.onArrival[page.index];
    for (const slot of live ? new Set(values.changed) : [])
      if (live && !isLive(live, slot)) values.set(slot, this.starts[slot]);
  }

  /** Equal for scenes that show and offer the same. */
  look(scene: Scene): number {
    const { looks } = this;
    looks.write(scene.page.index);
    looks.write(ENDINGS.indexOf(scene.ending));
    if (scene.endingName !== undefined) looks.write(this.arrivals.codeOf(scene.endingName) * SORTS + NAME);
    this.writeShown(scene.shown);
    if (!scene.isStopped) this.writeShown(scene.shownInMenus);
    scene.offers.forEach(({ open }, i) => open || looks.write(i * SORTS + LOCKED));
    return looks.finish();
  }

  /** The same for what a page shows before its roll, which is nothing if a choice rolls. */
  lookOfRoll(page: number, scene?: Scene): number {
    this.looks.write(page);
    this.looks.write(ENDINGS.length);
    this.writeShown(scene?.shown.slice(0, scene.firstDraw?.shown) ?? []);
    return this.looks.finish();
  }

  /** Equal for scenes after a roll that look the same and lead on the same. `values` are as the page left them. */
  outcome(scene: Scene, values: Values): number {
    const { outcomes } = this;
    outcomes.write(this.look(scene));
    outcomes.write(scene.mishap ? scene.mishap.at + 1 : 0);
    outcomes.write(scene.broken?.length ?? 0);
    for (const { owner, step } of scene.broken ?? []) [owner.index, step.index].forEach((each) => outcomes.write(each));
    for (const { effects } of scene.offers) {
      outcomes.write(effects.length);
      for (const { index } of effects) outcomes.write(index);
    }
    if (!scene.ending) this.arrivals.writeChanges(outcomes, values, this.liveness?.atFoot[scene.page.index]);
    return outcomes.finish();
  }

  /** It is 0 for none. */
  numberOfRolls(rolls: readonly Roll[]): number {
    for (const { result } of rolls) this.rolls.write(this.arrivals.codeOf(result));
    return this.rolls.finish();
  }

  resultsOf(number: number): number[] {
    return this.rolls.read(number).map((code) => this.arrivals.valueFor(code) as number);
  }

  private writeShown(shown: Scene['shown']): void {
    for (const each of shown) {
      if (typeof each === 'number') this.looks.write(each * SORTS + PIECE);
      else if (this.showsValues) this.looks.write(this.arrivals.codeOf(each) * SORTS + TEXT);
    }
  }
}
