import { finding, type Finding } from '../diagnostics/finding.js';
import { MOST_ROUTES } from '../engine/exhaustive/routes.js';
import type { StoryGraph } from '../engine/exhaustive/story-graph.js';
import { LIMITS } from '../story/limits.js';
import { nameOf } from '../story/names.js';
import { placeOn } from '../story/story.js';
import { crossings, routeAcross } from './crossings.js';
import { fatesOf } from './fates.js';

export function findTraps(graph: StoryGraph): Finding[] {
  const { free } = fatesOf(graph.expansion);
  const { start } = graph.story;
  if (!free[0]) {
    const message =
      'The story can never end: every route goes round for ever. Add an ending, and a choice that leads to it.';
    return [finding('trap', message, placeOn(start), { page: start.id, route: graph.routeTo(0) })];
  }
  const findings: Finding[] = [];
  for (const crossing of crossings(graph, free)) {
    const { offer, state, next } = crossing;
    const message = `This choice can trap the reader: from ${nameOf(graph.pageAt(next))} on, every route goes round for ever without an ending. Add a way out, or an ending.`;
    const route = findings.length < MOST_ROUTES ? routeAcross(graph, crossing) : undefined;
    findings.push(
      finding('trap', message, placeOn(offer.owner, offer.choice.at), { page: graph.pageAt(state).id, route }),
    );
    if (findings.length === LIMITS.findingsInFile) break;
  }
  return findings;
}
