export const FIRST_RANK = 1000;
export const USUAL_K = 16;

/** How the first of two items did: a win, a draw or a loss. */
export type Score = 1 | 0.5 | 0;

function moved(own: number, other: number, score: number, k: number): number {
  const expected = 1 / (1 + 10 ** ((other - own) / 400));
  return Math.min(Math.max(1, Math.round(own + k * (score - expected))), Number.MAX_SAFE_INTEGER);
}

/** Both new ranks, each from the old values. */
export function afterMatch(first: number, second: number, score: Score, k: number): [number, number] {
  return [moved(first, second, score, k), moved(second, first, 1 - score, k)];
}
