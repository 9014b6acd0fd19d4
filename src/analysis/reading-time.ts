import type { RouteStep } from '../diagnostics/finding.js';
import type { Replay } from './replay.js';

export const WORDS_A_MINUTE = 230;

/** How much a route gives to read: only the branches that it shows, and a page as often as it is met. */
export function readingTime(replay: Replay, route: readonly RouteStep[]): { words: number; minutes: number } {
  const words = replay.statesOn(route).reduce((sum, state) => sum + replay.read(state).words, 0);
  return { words, minutes: Math.max(1, Math.round(words / WORDS_A_MINUTE)) };
}
