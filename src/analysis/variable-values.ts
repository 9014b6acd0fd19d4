import { explore } from '../engine/exhaustive/explore.js';
import type { StoryGraph } from '../engine/exhaustive/story-graph.js';
import { type Expression, isOverflow, type Value } from '../runtime/expression.js';
import type { Story, Variable } from '../story/story.js';
import { Values } from '../runtime/values.js';
import type { Uses } from './variable-uses.js';

const MOST_STATES = 20_000;
const MOST_CHOICES_TRIED = 400_000;

interface ValuesTaken {
  /** Least first. Each is one that some reader's game gives it. */
  readonly values: readonly Value[];
  /** Whether it is certain to take no other. */
  readonly complete: boolean;
}

class RecordedValues extends Values {
  readonly seen: Set<Value>[];

  constructor(story: Story) {
    super(story);
    this.seen = story.variables.map(({ start }) => new Set([start]));
  }

  override set(slot: number, value: Value): void {
    this.seen[slot].add(value);
    super.set(slot, value);
  }
}

/** Whether the variable's type, its bounds or its assignments leave no room for another value. */
function isExhausted(variable: Variable, seen: ReadonlySet<Value>, assigned: readonly Expression[]): boolean {
  const { start, min = -Infinity, max = Infinity } = variable;
  if (seen.size === (typeof start === 'boolean' ? 2 : max - min + 1)) return true;
  return assigned.every((each) => each.kind === 'literal' && seen.has(each.value));
}

/** By slot. The story's own search forgets values that no longer matter, so this plays it again and forgets nothing. */
export function variableValues({ story, expansion }: StoryGraph, uses: readonly Uses[]): ValuesTaken[] {
  const values = new RecordedValues(story);
  const widest = story.pages.reduce((most, { body }) => Math.max(most, body.choices.length), 1);
  const maxStates = Math.min(MOST_STATES, Math.ceil(MOST_CHOICES_TRIED / widest));
  const { stopped } = explore(story, { maxStates, values });
  for (let state = 0; stopped && state < expansion.size; state++) {
    for (const { slot, value } of expansion.states.changesOf(state)) values.seen[slot].add(value);
  }
  return values.seen.map((seen, slot) => {
    const sound = [...seen].filter((value) => !isOverflow(value)).sort((a, b) => (a < b ? -1 : 1));
    const isWhole = !stopped || isExhausted(story.variables[slot], seen, uses[slot].assigned);
    return { values: sound, complete: isWhole && sound.length === seen.size };
  });
}
