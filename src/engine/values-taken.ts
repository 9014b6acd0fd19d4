import type { ValuesTaken } from '../analysis/facts.js';
import { variableUses } from '../analysis/variable-uses.js';
import type { Expression, Value } from '../runtime/expression.js';
import { isOverflow } from '../runtime/operators.js';
import type { Story, Variable } from '../story/story.js';
import type { Arrivals } from './arrivals.js';
import { explore } from './exhaustive/explore.js';
import { RollingValues } from './rolling.js';

const MOST_STATES = 20_000;
const MOST_CHOICES_TRIED = 400_000;

/** Notes, by slot, each value that it is given. */
class RecordedValues extends RollingValues {
  constructor(
    story: Story,
    private readonly seen: readonly Set<Value>[],
  ) {
    super(story);
  }

  override set(slot: number, value: Value): void {
    this.seen[slot].add(value);
    super.set(slot, value);
  }
}

/** Whether the variable's type, its bounds or its assignments leave no room for another value. */
function isExhausted(variable: Variable, seen: ReadonlySet<Value>, assigned: readonly Expression[]): boolean {
  const { start, min = -Infinity, max = Infinity, origin } = variable;
  if (seen.size === (typeof start === 'boolean' ? 2 : max - min + 1)) return true;
  return (
    (origin === 'declared' || origin === 'item') &&
    assigned.every((each) => each.kind === 'literal' && seen.has(each.value))
  );
}

/**
 * By slot. An analysis forgets the values that no longer matter, so this plays the story again and forgets nothing. If
 * that proves too long, `addKnown` is asked to add the values that the analysis met.
 */
export function valuesTaken(story: Story, addKnown: (seen: readonly Set<Value>[]) => void): ValuesTaken[] {
  const seen = story.variables.map(({ start }) => new Set([start]));
  const widest = story.pages.reduce((most, { body }) => Math.max(most, body.choices.length), 1);
  const maxStates = Math.min(MOST_STATES, Math.ceil(MOST_CHOICES_TRIED / widest));
  const { stopped } = explore(story, { maxStates, makeValues: () => new RecordedValues(story, seen) });
  if (stopped) addKnown(seen);
  const uses = variableUses(story);
  return seen.map((values, slot) => {
    const sound = [...values].filter((value) => !isOverflow(value)).sort((a, b) => (a < b ? -1 : 1));
    const isWhole = !stopped || isExhausted(story.variables[slot], values, uses[slot].assigned);
    return { values: sound, complete: isWhole && sound.length === values.size };
  });
}

/** An `addKnown` for the first so many arrivals. */
export const addValuesOf =
  (arrivals: Arrivals, count: number) =>
  (seen: readonly Set<Value>[]): void => {
    for (let arrival = 0; arrival < count; arrival++)
      for (const { slot, value } of arrivals.changesOf(arrival)) seen[slot].add(value);
  };
