import { finding, type Finding } from '../diagnostics/finding.js';
import type { StoryGraph } from '../engine/exhaustive/story-graph.js';
import { nameOf } from '../story/names.js';
import { type Page, placeOn } from '../story/story.js';

export function unreachablePages(graph: StoryGraph): Page[] {
  return graph.story.pages.filter((page) => page.role === 'page' && !graph.isReachable(page));
}

function whyUnreachable(graph: StoryGraph, from?: Page): string {
  if (!from) return 'no choice leads to it';
  if (from.role === 'page' && !graph.isReachable(from))
    return `only pages that cannot be reached lead to it, such as ${nameOf(from)}`;
  return `the choice on ${nameOf(from)} that leads to it is never open`;
}

export function findUnreachable(graph: StoryGraph): Finding[] {
  const pages = unreachablePages(graph);
  if (!pages.length) return [];
  // The page that is likeliest to explain it: one that links here and can be reached.
  const linkedFrom = new Map<string, Page>();
  for (const page of graph.story.pages) {
    for (const { target } of page.body.choices) {
      if (target !== page.id && (graph.isReachable(page) || !linkedFrom.has(target))) linkedFrom.set(target, page);
    }
  }
  return pages.map((page) => {
    const reason = whyUnreachable(graph, linkedFrom.get(page.id));
    const message = `No reader can reach ${nameOf(page)}: ${reason}. It is published all the same. Open a way to it, or remove it.`;
    return finding('unreachable-page', message, placeOn(page), { page: page.id });
  });
}
