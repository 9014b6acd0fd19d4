import type { Graph } from '../../graph/graph.js';
import { IntList } from '../../graph/int-list.js';

/** The outcomes of each roll, which are known as soon as it is found, and long before its turn in the search. */
export class Spreads {
  /** By state: its number among the rolls, from 1, or 0. */
  private readonly numbers = new IntList();
  private readonly ends = new IntList();
  private readonly combinations = new IntList();
  private readonly outcomes = new IntList();
  private readonly chances: number[] = [];

  constructor() {
    this.ends.push(0);
    this.combinations.push(1);
  }

  get byteLength(): number {
    return this.outcomes.length * 20;
  }

  /** States are added in rising order. It gives the state back. */
  add(state: number, chances: ReadonlyMap<number, number>, combinations: number): number {
    while (this.numbers.length < state) this.numbers.push(0);
    this.numbers.push(this.ends.length);
    for (const [outcome, chance] of chances) {
      this.outcomes.push(outcome);
      this.chances.push(chance);
    }
    this.ends.push(this.outcomes.length);
    this.combinations.push(combinations);
    return state;
  }

  /** A state that is no roll is its own one outcome. */
  eachOutcome(state: number, visit: (outcome: number, chance: number) => void): void {
    const number = this.numberOf(state);
    if (!number) return visit(state, 1);
    for (let i = this.ends.items[number - 1]; i < this.ends.items[number]; i++)
      visit(this.outcomes.items[i], this.chances[i]);
  }

  combinationsOf(state: number): number {
    return this.combinations.items[this.numberOf(state)];
  }

  /** What the finished graph's `chances` are, if it has any rolls. */
  chancesIn({ size, first, edges }: Graph): Float64Array | undefined {
    if (!this.outcomes.length) return undefined;
    const chances = new Float64Array(edges.length).fill(-1);
    for (let state = 0; state < size; state++) {
      let edge = first[state];
      if (this.numberOf(state)) this.eachOutcome(state, (_, chance) => (chances[edge++] = chance));
    }
    return chances;
  }

  private numberOf(state: number): number {
    return state < this.numbers.length ? this.numbers.items[state] : 0;
  }
}
