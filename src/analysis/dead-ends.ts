import { finding, type Finding } from '../diagnostics/finding.js';
import { MOST_ROUTES } from '../engine/exhaustive/routes.js';
import type { StoryGraph } from '../engine/exhaustive/story-graph.js';
import { nameOf } from '../story/names.js';
import { placeOn } from '../story/story.js';

export function findDeadEnds(graph: StoryGraph): Finding[] {
  const { first, ending, statesByPage } = graph.expansion;
  const { traits } = graph.story;
  const findings: Finding[] = [];
  for (const state of statesByPage.items.filter((each) => !ending[each] && first[each] === first[each + 1])) {
    const page = graph.pageAt(state);
    if (page.role === 'placeholder' || findings.at(-1)?.page === page.id) continue;
    const [problem, fix] = page.body.choices.length
      ? ['with every choice hidden or locked', 'Add a choice that is always open']
      : ['and find no choice there', 'Add a choice'];
    const message = `The reader can arrive at ${nameOf(page)} ${problem}. ${fix}, or ${traits.howToEnd}.`;
    const route = findings.length < MOST_ROUTES ? graph.routeTo(state) : undefined;
    findings.push(finding('dead-end', message, placeOn(page), { page: page.id, route }));
  }
  return findings;
}
