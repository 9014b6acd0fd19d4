// A save is the route so far. Loading replays it, so undo goes back past the load and edits to prose do no harm.
import { quote } from '../../diagnostics/wording.js';
import { rollsOf } from '../../story/arrival.js';
import type { History, SavedStep, Turns } from './turns.js';

/** It added `rolls`, `silent` and `typed` to a step. A game that needs none of them is still saved as version 1. */
const VERSION = 2;

export function saveText(turns: Turns, history: History): string {
  const route = turns.routeOf(history);
  const version = route.some(({ rolls, silent, typed }) => rolls ?? silent ?? typed) ? VERSION : 1;
  const steps = route.map((step) => `    ${JSON.stringify(step)}`);
  return `{\n  "version": ${version},\n  "title": ${JSON.stringify(turns.story.settings.title)},\n  "route": [\n${steps.join(',\n')}\n  ]\n}\n`;
}

function isStep(step: unknown): step is SavedStep {
  const { page, choice = 1, rolls = [], typed } = Object(step) as Record<string, unknown>;
  return (
    typeof page === 'string' &&
    Number.isInteger(choice) &&
    Array.isArray(rolls) &&
    rolls.every(Number.isInteger) &&
    Object.values(Object(typed) as object).every((text) => typeof text === 'string')
  );
}

/** Node does not always say where JSON goes wrong, so this finds the fewest lines that are more than cut short. */
function damagedLine(text: string): number {
  const lines = text.trimEnd().split('\n');
  let low = 1;
  let high = lines.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    const start = `${lines.slice(0, middle).join('\n')}\n`;
    let isSound = true;
    try {
      JSON.parse(start);
    } catch (error) {
      isSound = new RegExp(`end of JSON|position ${start.length}\\b`).test((error as Error).message);
    }
    [low, high] = isSound ? [middle + 1, high] : [low, middle];
  }
  return low;
}

function routeIn(text: string): SavedStep[] | string {
  let saved: Record<string, unknown>;
  try {
    saved = Object(JSON.parse(text)) as Record<string, unknown>;
  } catch {
    return `it is not a saved game, or is damaged on line ${damagedLine(text)}`;
  }
  const { version, route } = saved;
  if (typeof version === 'number' && version > VERSION)
    return 'it was saved by a newer turnto. Install that one to load it';
  return (version === 1 || version === VERSION) && Array.isArray(route) && route.length && route.every(isStep)
    ? route
    : 'it is not a saved game';
}

export const isSavedGame = (text: string): boolean => typeof routeIn(text) !== 'string';

/** The game in a save, or the reason why it does not fit the story. */
export function loadGame(turns: Turns, text: string): History | string {
  const route = routeIn(text);
  if (typeof route === 'string') return route;
  let history: History | undefined;
  let taken = 0;
  let rolls: number[] = [];
  for (const [i, { page, choice = 0, silent, typed, ...step }] of route.entries()) {
    const isLast = i === route.length - 1;
    rolls = rolls.concat(step.rolls ?? []);
    if (silent && !isLast) continue;
    history = turns.type(history ? turns.next(history, taken, rolls) : turns.first(rolls), typed);
    const { scene, failure } = history.state;
    const unfit = 'it no longer fits this story:';
    if (failure) return `${unfit} step ${i + 1} meets an error, which "turnto check" shows`;
    if (scene.page.id !== page)
      return `${unfit} step ${i + 1} was page ${quote(page)}, and is now ${quote(scene.page.id)}`;
    const kept = rollsOf(history.state);
    const lost = rolls.find((result, at) => at < kept.length && kept[at].result !== result);
    if (lost !== undefined) return `${unfit} at step ${i + 1}, page ${quote(page)} can no longer roll ${lost}`;
    if (!isLast && !scene.offers[choice - 1]?.open)
      return `${unfit} at step ${i + 1}, page ${quote(page)} has no open choice ${choice}`;
    [taken, rolls] = [choice, []];
  }
  return history as History;
}
