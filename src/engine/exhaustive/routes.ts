import type { RouteStep } from '../../diagnostics/finding.js';
import type { Story } from '../../story/story.js';
import type { Exploration } from './explore.js';

/** Routes are given for this many endings and findings of a kind, so that no output grows with the story's square. */
export const MOST_ROUTES = 100;

/** The shortest route to a state, with the lowest choice numbers. */
export function routeTo(story: Story, { page, parent, parentChoice }: Exploration, state: number): RouteStep[] {
  const route: RouteStep[] = [{ page: story.pages[page[state]].id }];
  for (let at = state; parent[at] >= 0; at = parent[at]) {
    route.push({ page: story.pages[page[parent[at]]].id, choice: parentChoice[at] });
  }
  return route.reverse();
}
