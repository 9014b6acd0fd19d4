import type { Place } from '../../diagnostics/place.js';
import { grouped, listed } from '../../diagnostics/wording.js';
import type { Value } from '../../runtime/expression.js';
import { placeOn, type Story, type Variable } from '../../story/story.js';
import type { Exploration } from './exploration.js';

const NAMED = 5;

interface Multiplier {
  readonly variable: Variable;
  readonly values: Set<Value>;
  /** In how many states it differs from its starting value. */
  states: number;
}

function adviceFor({ variable, values }: Multiplier): string | undefined {
  const { name, start, min, max } = variable;
  if (typeof start !== 'number' || values.size < 10) return undefined;
  if (variable.origin === 'visits')
    return max === undefined ? `Compare ${variable.label} only with numbers, so that its count can stop.` : undefined;
  const taken = [...values] as number[];
  if (max === undefined && taken.some((value) => value > start)) {
    return `"${name}" has no max. Give it one, as in "${name}: { start: ${start}, max: ${start + 10} }".`;
  }
  if (min === undefined && taken.some((value) => value < start)) {
    return `"${name}" has no min. Give it a min and a max, as in "${name}: { start: ${start}, min: ${start - 10}, max: ${start} }".`;
  }
  return `Bring the min and max of "${name}" closer together.`;
}

/** Names the variables that multiply a story's states most and says what to do, with the place of the worst. */
export function blameVariables(
  story: Story,
  { numbering: { arrivals } }: Exploration,
): { advice: string; place: Place } {
  const all: Multiplier[] = story.variables.map((each) => ({
    variable: each,
    values: new Set([each.start]),
    states: 0,
  }));
  for (let arrival = 0; arrival < arrivals.size; arrival++) {
    for (const { slot, value } of arrivals.changesOf(arrival)) {
      all[slot].values.add(value);
      all[slot].states++;
    }
  }
  all.sort((a, b) => b.values.size - a.values.size || b.states - a.states);
  const varying = all.filter(({ values }) => values.size > 1);
  const names = varying
    .slice(0, NAMED)
    .map(({ variable, values }) => `${variable.label} (${grouped(values.size)} values)`);
  if (varying.length > NAMED) names.push(`${grouped(varying.length - NAMED)} more`);
  const fix =
    varying.slice(0, NAMED).map(adviceFor).find(Boolean) ??
    'Each flag that still matters doubles the count. Replace several with one counter, or set them back once their part of the story is over.';
  const sheet = 'Write "state: sheet" in the settings, and each page is one file whatever the variables.';
  const advice = varying.length
    ? `${sheet} Or make it smaller: the variables that multiply most are ${listed(names)}. ${fix}`
    : sheet;
  return { advice, place: all.at(0)?.variable.place ?? placeOn(story.start) };
}
