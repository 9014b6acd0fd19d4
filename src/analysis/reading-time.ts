import type { StoryGraph } from '../engine/exhaustive/story-graph.js';
import { unfold } from '../story/unfold.js';
import { isPlainText } from './replay.js';
import { countWords } from './word-count.js';

export const WORDS_A_MINUTE = 230;

/** How much a route's states give to read: only the branches that it shows, and a page as often as it is met. */
export function readingTime(graph: StoryGraph, states: readonly number[]): { words: number; minutes: number } {
  let words = 0;
  for (const state of states) {
    const page = graph.pageAt(state);
    const { content, footer } = isPlainText(page)
      ? { ...page.body, footer: [] }
      : unfold(graph.story, graph.sceneAt(state));
    words += countWords(content) + countWords(footer);
  }
  return { words, minutes: Math.max(1, Math.round(words / WORDS_A_MINUTE)) };
}
