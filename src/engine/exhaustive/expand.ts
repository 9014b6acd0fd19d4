import { finding, type Finding } from '../../diagnostics/finding.js';
import { grouped } from '../../diagnostics/wording.js';
import { groupBy, type Groups } from '../../graph/graph.js';
import { refine } from '../../graph/refine.js';
import type { Ending } from '../../story/parts.js';
import { overflowFinding } from '../../story/overflow.js';
import { placeOn, type Story } from '../../story/story.js';
import { ENDINGS, type Exploration, explore, type SearchOptions } from './explore.js';
import { findLiveness, type Liveness } from '../liveness.js';
import { blameVariables } from './multipliers.js';
import { routeTo } from './routes.js';

/** One page ending in one way, with the states where it does, nearest first. */
interface ReachedEnding {
  readonly page: number;
  readonly kind: Ending;
  readonly states: number[];
}

/** A story's states, merged into variants. It holds for any story with the same logic. */
export interface Expansion extends Exploration {
  readonly liveness: Liveness;
  /** Equal for states that no reader could tell apart, now or later. */
  readonly variantOf: Int32Array;
  readonly variants: number;
  readonly statesByPage: Groups;
  /** In story order. */
  readonly endings: readonly ReachedEnding[];
}

/** A bit for each page and variable is kept. */
const MOST_LIVENESS_BITS = 2 ** 30;

function refusal(story: Story, exploration: Exploration, maxStates: number): Finding {
  const { stopped } = exploration;
  if (typeof stopped === 'object') {
    return { ...overflowFinding(stopped.scene), route: routeTo(story, exploration, stopped.state) };
  }
  const { advice, place } = blameVariables(story, exploration);
  const problem =
    stopped === 'states'
      ? `A reader can be in more than ${grouped(maxStates)} different states, which is the limit (--max-states).`
      : `The first ${grouped(exploration.size)} states have so many choices and values that they fill the memory which the limit (--max-states) allows.`;
  return finding('too-many-states', `${problem} ${advice}`.trim(), place);
}

function endingsOf({ ending, page }: Exploration, { items }: Groups): ReachedEnding[] {
  const endings = new Map<number, ReachedEnding>();
  for (const state of items) {
    const kind = ENDINGS[ending[state]];
    if (!kind) continue;
    const key = page[state] * ENDINGS.length + ending[state];
    if (!endings.has(key)) endings.set(key, { page: page[state], kind, states: [] });
    endings.get(key)?.states.push(state);
  }
  return [...endings.values()];
}

/** Plays every possible game, or says why it cannot. */
export function expand(story: Story, options: Pick<SearchOptions, 'maxStates' | 'onProgress'>): Expansion | Finding {
  if (story.pages.length * story.variables.length > MOST_LIVENESS_BITS) {
    const message = `The number of pages times the number of variables passes the limit of ${grouped(MOST_LIVENESS_BITS)}. Use fewer {once} and visited(), or split the story.`;
    return finding('too-large', message, placeOn(story.start));
  }
  const liveness = findLiveness(story);
  const exploration = explore(story, { ...options, liveness });
  if (exploration.stopped) return refusal(story, exploration, options.maxStates);
  const variantOf = exploration.look.slice();
  const variants = refine(exploration, variantOf, exploration.looks);
  const statesByPage = groupBy(exploration.page, story.pages.length);
  return { ...exploration, liveness, variantOf, variants, statesByPage, endings: endingsOf(exploration, statesByPage) };
}
