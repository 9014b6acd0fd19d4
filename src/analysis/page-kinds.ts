import { ENDINGS } from '../engine/exhaustive/explore.js';
import type { StoryGraph } from '../engine/exhaustive/story-graph.js';
import { fatesOf } from './fates.js';

/** A page that is several things, in different states, is the earliest of them here. */
const KINDS = ['win', 'lose', 'neutral', 'unfinished', 'page', 'hopeless', 'trap', 'unreachable', 'snippet'] as const;

/** `unfinished` is a placeholder or a dead end. `hopeless` is a page from which a winnable story is never won. */
export type PageKind = (typeof KINDS)[number];

/** By page: what it can come to for a reader. */
export function pageKinds({ story, expansion }: StoryGraph): PageKind[] {
  const { size, first, page, ending } = expansion;
  const { free, canWin } = fatesOf(expansion);
  const kinds = story.pages.map(({ role }): PageKind => (role === 'snippet' ? 'snippet' : 'unreachable'));
  const kindAt = (state: number): PageKind => {
    if (first[state] === first[state + 1]) return ENDINGS[ending[state]] ?? 'unfinished';
    if (!free[state]) return 'trap';
    return canWin[0] && !canWin[state] ? 'hopeless' : 'page';
  };
  for (let state = 0; state < size; state++) {
    const kind = kindAt(state);
    const known = kinds[page[state]];
    if (known === 'unreachable' || KINDS.indexOf(kind) < KINDS.indexOf(known)) kinds[page[state]] = kind;
  }
  return kinds;
}
