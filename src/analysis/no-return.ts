import type { StoryGraph } from '../engine/exhaustive/story-graph.js';
import { type Crossing, crossings } from './crossings.js';
import { fatesOf } from './fates.js';

/** One page can have millions of losing choices. Past this many of a kind, they are only counted. */
const MOST_KEPT = 500;

interface PointsOfNoReturn {
  /** Those after which the story goes on come first, since a reader cannot tell. Then nearest first. */
  readonly kept: readonly Crossing[];
  /** How many let the story go on, and how many end it at once. */
  readonly lingering: number;
  readonly sudden: number;
}

/** The choices that can take a reader who could still win to where no win is possible. */
export function pointsOfNoReturn(graph: StoryGraph): PointsOfNoReturn {
  const { expansion } = graph;
  const lingering = { count: 0, kept: [] as Crossing[] };
  const sudden = { count: 0, kept: [] as Crossing[] };
  for (const crossing of crossings(graph, fatesOf(expansion).canWin)) {
    // Nobody can know yet what follows a page that is not written.
    if (graph.pageAt(crossing.next).role === 'placeholder') continue;
    const kind = expansion.ending[crossing.next] ? sudden : lingering;
    if (kind.count++ < MOST_KEPT) kind.kept.push(crossing);
  }
  return { kept: [...lingering.kept, ...sudden.kept], lingering: lingering.count, sudden: sudden.count };
}
