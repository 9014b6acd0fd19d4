import { finding, type Finding, type RouteStep } from '../diagnostics/finding.js';
import { ENDINGS } from '../engine/exhaustive/explore.js';
import type { StoryGraph } from '../engine/exhaustive/story-graph.js';
import { eachStep } from '../story/body.js';
import { placeOn } from '../story/story.js';

export function shortestWin(graph: StoryGraph): RouteStep[] | null {
  const state = graph.expansion.ending.indexOf(ENDINGS.indexOf('win'));
  return state < 0 ? null : graph.routeTo(state);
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
