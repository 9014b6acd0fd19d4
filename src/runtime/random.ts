// A seed gives the same game in every release, so nothing here may change what it draws.

const WORD = 2 ** 32;

/** Mulberry32. Its whole state is one number, so a game can store it and carry on from there. */
export class Random {
  state: number;

  constructor(seed: number) {
    this.state = (seed ^ Math.imul(Math.floor(seed / WORD), 0x9e3779b1)) >>> 0;
  }

  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number {
    this.state = (this.state + 0x6d2b79f5) >>> 0;
    let bits = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return Math.floor((((bits ^ (bits >>> 14)) >>> 0) / WORD) * limit);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }
}

/** FNV-1a over the text's UTF-16 units. */
export function seedFrom(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}

export const freshSeed = (): number => Math.floor(Math.random() * WORD);
