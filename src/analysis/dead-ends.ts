import { finding, type Finding } from '../diagnostics/finding.js';
import { MOST_ROUTES } from '../expand/routes.js';
import type { StoryGraph } from '../expand/story-graph.js';
import { nameOf } from '../story/names.js';
import { type Format, placeOn } from '../story/story.js';

const HOW_TO_END: Record<Format, string> = {
  numbered: 'make it WIN or LOSE',
  manifest: 'declare it with W or L',
  markdown: 'end it with {win}, {lose} or {ending}',
};

export function findDeadEnds(graph: StoryGraph): Finding[] {
  const { first, ending, statesByPage } = graph.expansion;
  const { format } = graph.story;
  const findings: Finding[] = [];
  for (const state of statesByPage.items.filter((each) => !ending[each] && first[each] === first[each + 1])) {
    const page = graph.pageAt(state);
    if (page.role === 'placeholder' || findings.at(-1)?.page === page.id) continue;
    const [problem, fix] = page.body.choices.length
      ? ['with every choice hidden or locked', 'Add a choice that is always open']
      : ['and find no choice there', 'Add a choice'];
    const message = `The reader can arrive at ${nameOf(page)} ${problem}. ${fix}, or ${HOW_TO_END[format]}.`;
    const route = findings.length < MOST_ROUTES ? graph.routeTo(state) : undefined;
    findings.push(finding('dead-end', message, placeOn(page), { page: page.id, route }));
  }
  return findings;
}
