import { finding, type Finding, type RouteStep } from '../diagnostics/finding.js';
import { ENDINGS } from '../expand/explore.js';
import { MOST_ROUTES } from '../expand/routes.js';
import type { StoryGraph } from '../expand/story-graph.js';
import { eachStep } from '../story/body.js';
import { placeOn } from '../story/story.js';
import { fatesOf } from './fates.js';
import type { EndingReport, Odds } from './report.js';

export function shortestWin(graph: StoryGraph): RouteStep[] | null {
  const state = graph.expansion.ending.indexOf(ENDINGS.indexOf('win'));
  return state < 0 ? null : graph.routeTo(state);
}

/** Drops the digits that are only rounding, so that a half reads 0.5. */
const tidy = (chance: number): number => Math.min(1, Number(chance.toPrecision(12)));

export function reportEndings(graph: StoryGraph): { endings: EndingReport[]; odds: Odds | null } {
  const { expansion, story } = graph;
  const chances = fatesOf(expansion).odds;
  const endings = expansion.endings.map(({ page, kind, states }, i) => ({
    page: story.pages[page].id,
    kind,
    odds: chances ? tidy(states.reduce((sum, state) => sum + chances[state], 0)) : null,
    route: i < MOST_ROUTES ? graph.routeTo(states[0]) : undefined,
  }));
  if (!chances) return { endings, odds: null };
  const sums = new Float64Array(ENDINGS.length);
  chances.forEach((chance, state) => (sums[expansion.ending[state]] += chance));
  const [never, win, lose, neutral] = sums.map(tidy);
  return { endings, odds: { win, lose, neutral, never } };
}

export function findUnwinnable({ story, expansion }: StoryGraph): Finding[] {
  if (expansion.endings.some(({ kind }) => kind === 'win')) return [];
  const message = 'The story cannot be won: no way of playing reaches this win, or any other. Open a way to one.';
  const findings: Finding[] = [];
  for (const page of story.pages) {
    eachStep(page.body.steps, (step) => {
      if (findings.length || step.kind !== 'end' || step.ending !== 'win') return;
      findings.push(finding('unwinnable', message, placeOn(page, step.at), { page: page.id }));
    });
  }
  return findings;
}

export function findSkippedOdds({ story, expansion }: StoryGraph): Finding[] {
  const message =
    'The odds are left out: a loop in the story has too many states to solve exactly. Nothing else is affected.';
  return fatesOf(expansion).odds ? [] : [finding('odds-skipped', message, placeOn(story.start))];
}
