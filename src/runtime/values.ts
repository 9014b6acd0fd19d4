import { type Assignment, evaluate, type Value } from './expression.js';
import type { Story } from '../story/story.js';

/** The variables' values during play. It logs each change, so that a search can try a choice and take it back. */
export class Values {
  /** By slot. */
  readonly current: Value[];
  /** The slots that have been set, oldest first. */
  readonly changed: number[] = [];
  private readonly overwritten: Value[] = [];

  constructor(
    private readonly story: Story,
    from?: readonly Value[],
  ) {
    this.current = from ? [...from] : story.variables.map(({ start }) => start);
  }

  get(name: string): Value {
    return this.current[this.story.slots.get(name) as number];
  }

  set(slot: number, value: Value): void {
    this.changed.push(slot);
    this.overwritten.push(this.current[slot]);
    this.current[slot] = value;
  }

  assign({ name, value }: Assignment): void {
    const slot = this.story.slots.get(name) as number;
    const { min = -Infinity, max = Infinity } = this.story.variables[slot];
    const result = evaluate(value, this);
    this.set(slot, typeof result === 'number' ? Math.min(max, Math.max(min, result)) : result);
  }

  /** Takes back all but the first `kept` changes. */
  rollBack(kept = 0): void {
    while (this.changed.length > kept) this.current[this.changed.pop() as number] = this.overwritten.pop() as Value;
  }
}
