// The odds are the costliest part of the analysis, and cannot fail a story. So they come last, and a build works them
// out while its pages are being written.
import { finding, type Finding } from '../diagnostics/finding.js';
import { ENDINGS } from '../engine/exhaustive/explore.js';
import { MOST_ROUTES } from '../engine/exhaustive/routes.js';
import type { StoryGraph } from '../engine/exhaustive/story-graph.js';
import { placeOn } from '../story/story.js';
import { fatesOf } from './fates.js';
import type { EndingReport, FullReport, Odds, ReportWithoutOdds } from './report.js';

/** Drops the digits that are only rounding, so that a half reads 0.5. */
const tidy = (chance: number): number => Math.min(1, Number(chance.toPrecision(12)));

/** In the expansion's order. */
export function reportEndings(graph: StoryGraph): EndingReport[] {
  const chances = fatesOf(graph.expansion).odds();
  return graph.expansion.endings.map(({ page, kind, states }, i) => ({
    page: graph.story.pages[page].id,
    kind,
    odds: chances ? tidy(states.reduce((sum, state) => sum + chances[state], 0)) : null,
    route: i < MOST_ROUTES ? graph.routeTo(states[0]) : undefined,
  }));
}

function totalOdds({ expansion }: StoryGraph): Odds | null {
  const chances = fatesOf(expansion).odds();
  if (!chances) return null;
  const sums = new Float64Array(ENDINGS.length);
  chances.forEach((chance, state) => (sums[expansion.ending[state]] += chance));
  const [never, win, lose, neutral] = sums.map(tidy);
  return { win, lose, neutral, never };
}

function skipped({ story }: StoryGraph): Finding {
  const message =
    'The odds are left out: a loop in the story has too many states to solve exactly. Nothing else is affected.';
  return finding('odds-skipped', message, placeOn(story.start));
}

export function withOdds(graph: StoryGraph, { findings, ...facts }: ReportWithoutOdds): FullReport {
  const odds = totalOdds(graph);
  return { ...facts, odds, endings: reportEndings(graph), findings: odds ? findings : [...findings, skipped(graph)] };
}
