import type { Finding } from '../diagnostics/finding.js';
import type { StoryGraph } from '../engine/exhaustive/story-graph.js';
import { findDeadEnds } from './dead-ends.js';
import { findDeadParts } from './dead-parts.js';
import type { ReportWithoutOdds } from './report.js';
import { measureSite } from './size.js';
import { findTraps } from './traps.js';
import { findUnreachable, unreachablePages } from './unreachable.js';
import { findUnwinnable, shortestWin } from './wins.js';

/** Each asks one question of the story. Their order is that of the findings. */
const QUESTIONS: readonly ((graph: StoryGraph) => Finding[])[] = [
  findDeadEnds,
  findUnwinnable,
  findTraps,
  findDeadParts,
  findUnreachable,
];

export function analyse(graph: StoryGraph): Omit<ReportWithoutOdds, 'version' | 'ok'> {
  const { story, expansion } = graph;
  const { variants, findings } = measureSite(graph);
  const walkthrough = shortestWin(graph);
  return {
    title: story.settings.title,
    pages: story.pages.filter(({ role }) => role !== 'placeholder').length,
    variants,
    states: expansion.size,
    unreachable: unreachablePages(graph).map(({ id }) => id),
    winnable: walkthrough !== null,
    walkthrough,
    findings: [...findings, ...QUESTIONS.flatMap((ask) => ask(graph))],
  };
}
