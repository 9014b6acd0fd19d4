import type { RouteStep } from '../diagnostics/finding.js';
import type { Story } from '../story/story.js';
import { unfold } from '../story/unfold.js';
import { isPlainText, type Replay } from './replay.js';
import { countWords } from './word-count.js';

export const WORDS_A_MINUTE = 230;

/** How much a route gives to read: only the branches that it shows, and a page as often as it is met. */
export function readingTime(
  story: Story,
  replay: Replay,
  route: readonly RouteStep[],
): { words: number; minutes: number } {
  let words = 0;
  for (const [i, position] of replay.positionsOn(route).entries()) {
    if (route[i].silent) continue;
    const { page } = position;
    const { content, footer } = isPlainText(page)
      ? { ...page.body, footer: [] }
      : unfold(story, replay.sceneAt(position));
    words += countWords(content) + countWords(footer);
  }
  return { words, minutes: Math.max(1, Math.round(words / WORDS_A_MINUTE)) };
}
