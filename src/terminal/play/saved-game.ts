// A save is the route so far. Loading replays it, so undo goes back past the load and edits to prose do no harm.
import type { RouteStep } from '../../diagnostics/finding.js';
import { quote } from '../../diagnostics/wording.js';
import { HistoryNode } from '../../history/history.js';
import { advance, isMishap, type Position, startOf } from '../../story/position.js';
import type { Story } from '../../story/story.js';

const VERSION = 1;

export function saveText(story: Story, history: HistoryNode<Position>): string {
  const positions = [...history].map(({ state }) => state).reverse();
  const steps = positions.map(
    ({ page }, i) => `    ${JSON.stringify({ page: page.id, choice: positions[i + 1]?.choice })}`,
  );
  return `{\n  "version": ${VERSION},\n  "title": ${JSON.stringify(story.settings.title)},\n  "route": [\n${steps.join(',\n')}\n  ]\n}\n`;
}

function isStep(step: unknown): step is RouteStep {
  const { page, choice } = Object(step) as Record<string, unknown>;
  return typeof page === 'string' && (choice === undefined || Number.isInteger(choice));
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

function routeIn(text: string): RouteStep[] | string {
  let saved: Record<string, unknown>;
  try {
    saved = Object(JSON.parse(text)) as Record<string, unknown>;
  } catch {
    return `it is not a saved game, or is damaged on line ${damagedLine(text)}`;
  }
  const { version, route } = saved;
  if (typeof version === 'number' && version > VERSION)
    return 'it was saved by a newer turnto. Install that one to load it';
  return version === VERSION && Array.isArray(route) && route.length && route.every(isStep)
    ? route
    : 'it is not a saved game';
}

export const isSavedGame = (text: string): boolean => typeof routeIn(text) !== 'string';

/** The game in a save, or the reason why it does not fit the story. */
export function loadGame(story: Story, text: string): HistoryNode<Position> | string {
  const route = routeIn(text);
  if (typeof route === 'string') return route;
  let history = new HistoryNode(startOf(story));
  for (const [i, { page, choice }] of route.entries()) {
    const { id } = history.state.page;
    if (id !== page)
      return `it no longer fits this story: step ${i + 1} was page ${quote(page)}, and is now ${quote(id)}`;
    if (i === route.length - 1) break;
    const next = choice && advance(story, history.state, choice);
    if (!next || isMishap(next))
      return `it no longer fits this story: at step ${i + 1}, page ${quote(page)} has no open choice ${choice}`;
    history = history.push(next);
  }
  return history;
}
