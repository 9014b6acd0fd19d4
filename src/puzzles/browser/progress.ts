import { seedFrom } from '../../runtime/random.js';

/** The moves made so far, kept in the browser. Where storage is refused or full, the puzzle plays without it. */
export class Progress {
  private readonly key: string;

  /** All variants of a page share one game, and a puzzle that the author has changed starts afresh. */
  constructor(page: string, setup: string) {
    this.key = `turnto puzzle ${location.pathname.replace(/[^/]*$/, '')} ${page} ${seedFrom(setup)}`;
  }

  read(): string[] {
    try {
      const { version, moves } = JSON.parse(localStorage.getItem(this.key) ?? '') as Record<string, unknown>;
      return version === 1 && Array.isArray(moves) ? moves.map(String) : [];
    } catch {
      return [];
    }
  }

  write(moves: readonly string[]): void {
    try {
      localStorage.setItem(this.key, JSON.stringify({ version: 1, moves }));
    } catch {
      // The game in hand is not affected.
    }
  }
}
