import type { StoryGraph } from '../engine/exhaustive/story-graph.js';

/** By page: the fewest choices that lead to it, or -1 if none do. */
export function pageDepths({ story, expansion }: StoryGraph): Int32Array {
  const { size, parent, page } = expansion;
  const ofState = new Int32Array(size);
  const ofPage = new Int32Array(story.pages.length).fill(-1);
  for (let state = 0; state < size; state++) {
    if (state) ofState[state] = ofState[parent[state]] + 1;
    if (ofPage[page[state]] < 0) ofPage[page[state]] = ofState[state];
  }
  return ofPage;
}
