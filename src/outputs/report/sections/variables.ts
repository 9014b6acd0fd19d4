import { variableUses } from '../../../analysis/variable-uses.js';
import { describePlace } from '../../../diagnostics/place.js';
import { grouped } from '../../../diagnostics/wording.js';
import { once } from '../../../once.js';
import type { Value } from '../../../runtime/expression.js';
import { type Cue, placeOn, type Variable } from '../../../story/story.js';
import { render } from '../../templates.js';
import { shorten } from '../../titles.js';
import type { Section } from '../section.js';
import type { Subject } from '../subject.js';

const MOST_PLACES = 20;
const MOST_VALUES = 30;

const written = (value: Value): string => (typeof value === 'string' ? `"${shorten(value, 60)}"` : String(value));

function typeOf({ start, min, max }: Variable): string {
  if (typeof start !== 'number') return typeof start === 'string' ? 'Text' : 'True or false';
  return ['A number', min !== undefined && `at least ${min}`, max !== undefined && `at most ${max}`]
    .filter(Boolean)
    .join(', ');
}

/** A run of four or more numbers becomes `3 to 9`. */
function runsOf(values: readonly Value[]): string[] {
  const runs: string[] = [];
  for (let from = 0, to = 1; from < values.length; from = to++) {
    const first = values[from];
    while (typeof first === 'number' && values[to] === first + (to - from)) to++;
    if (to - from > 3) runs.push(`${first} to ${values[to - 1]}`);
    else runs.push(...values.slice(from, to).map(written));
  }
  return runs;
}

function some<Item, View>(items: readonly Item[], most: number, view: (item: Item) => View): object {
  return { shown: items.slice(0, most).map(view), more: items.length > most && grouped(items.length - most) };
}

export function variablesSection({ story, facts, refer }: Subject): Section {
  const slots = story.variables.flatMap(({ origin }, slot) => (origin === 'declared' ? slot : []));
  const uses = once(() => variableUses(story));
  const taken = once(() => facts.values());
  const place = ({ owner: page, at }: Cue): object => ({
    link: refer.link(page),
    place: describePlace(placeOn(page, at)),
  });

  function row(slot: number): object {
    const variable = story.variables[slot];
    return {
      name: variable.name,
      type: typeOf(variable),
      start: written(variable.start),
      values: some(runsOf(taken()[slot].values), MOST_VALUES, String),
      complete: taken()[slot].complete,
      set: some(uses()[slot].set, MOST_PLACES, place),
      read: some(uses()[slot].read, MOST_PLACES, place),
    };
  }

  const html = (from: number, to: number): string =>
    render('report/variables', { language: refer.languageOnly, rows: slots.slice(from, to).map(row) });
  const intro = slots.length ? '' : 'The story declares none.';
  return { id: 'variables', title: 'Variables', intro, rows: slots.length, onIndex: 30, perFile: 200, html };
}
