import type { Graph } from '../../graph/graph.js';
import { IntList } from '../../graph/int-list.js';

/** Up to so many outcomes are found sooner by a search than in a map. */
const FEW = 16;

/** The chance of each outcome of one roll, in the order in which they are first met. */
export class Spread {
  readonly outcomes: number[] = [];
  readonly chances: number[] = [];
  size = 0;
  private readonly later = new Map<number, number>();

  clear(): this {
    if (this.size > FEW) this.later.clear();
    this.size = 0;
    return this;
  }

  add(outcome: number, chance: number): void {
    let at = 0;
    while (at < this.size && at < FEW && this.outcomes[at] !== outcome) at++;
    if (at === FEW) this.later.set(outcome, (at = this.later.get(outcome) ?? this.size));
    if (at < this.size) return void (this.chances[at] += chance);
    this.outcomes[at] = outcome;
    this.chances[this.size++] = chance;
  }
}

/** The outcomes of each roll, which are known as soon as it is found, and long before its turn in the search. */
export class Spreads {
  /** By state: its number among the rolls, from 1, or 0. */
  private readonly numbers = new IntList();
  private readonly ends = new IntList();
  private readonly combinations = new IntList();
  private readonly outcomes = new IntList();
  private chances = new Float64Array(0);

  constructor() {
    this.ends.push(0);
    this.combinations.push(1);
  }

  get byteLength(): number {
    return this.outcomes.length * 20;
  }

  /** States are added in rising order. It gives the state back. */
  add(state: number, { size, outcomes, chances }: Spread, combinations: number): number {
    while (this.numbers.length < state) this.numbers.push(0);
    this.numbers.push(this.ends.length);
    const from = this.outcomes.length;
    for (let i = 0; i < size; i++) this.outcomes.push(outcomes[i]);
    if (this.chances.length < this.outcomes.length) {
      const larger = new Float64Array(this.outcomes.items.length);
      larger.set(this.chances);
      this.chances = larger;
    }
    for (let i = 0; i < size; i++) this.chances[from + i] = chances[i];
    this.ends.push(this.outcomes.length);
    this.combinations.push(combinations);
    return state;
  }

  /** Adds a state's outcomes to `into`, with this share of their chances. One that is no roll is its own outcome. */
  share(state: number, share: number, into: Spread): void {
    const number = this.numberOf(state);
    if (!number) return into.add(state, share);
    for (let i = this.ends.items[number - 1]; i < this.ends.items[number]; i++)
      into.add(this.outcomes.items[i], this.chances[i] * share);
  }

  addEdges(roll: number, edges: IntList): void {
    const number = this.numberOf(roll);
    for (let i = this.ends.items[number - 1]; i < this.ends.items[number]; i++) edges.push(this.outcomes.items[i]);
  }

  combinationsOf(state: number): number {
    return this.combinations.items[this.numberOf(state)];
  }

  /** What the finished graph's `chances` are, if it has any rolls. */
  chancesIn({ size, first, edges }: Graph): Float64Array | undefined {
    if (!this.outcomes.length) return undefined;
    const chances = new Float64Array(edges.length).fill(-1);
    for (let state = 0, i = 0; state < size; state++)
      if (this.numberOf(state))
        for (let edge = first[state]; edge < first[state + 1]; edge++) chances[edge] = this.chances[i++];
    return chances;
  }

  private numberOf(state: number): number {
    return state < this.numbers.length ? this.numbers.items[state] : 0;
  }
}
