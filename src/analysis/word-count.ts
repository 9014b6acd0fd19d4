import type { Part } from '../story/parts.js';
import type { Shown } from '../story/unfold.js';
import { RUNS_ON } from '../story/words.js';

/** Chinese and Japanese have no spaces, so each character is a word, as in a word processor. */
const standsAlone = (code: number): boolean => (code >= 0x3040 && code <= 0x9fff) || (code >= 0xd840 && code <= 0xd8bf);

class Counter {
  words = 0;
  /** 1 between words, and 0 inside one. */
  private apart = 1;

  all(parts: readonly (Part | Shown)[], runsOn: boolean): void {
    if (!runsOn) this.apart = 1;
    for (const part of parts) this.add(part);
    if (!runsOn) this.apart = 1;
  }

  private add(part: Part | Shown): void {
    if (typeof part === 'string') return this.text(part);
    switch (part.kind) {
      case 'verbatim':
        return this.all(part.formatted ?? [part.text], false);
      case 'print':
        return this.text('0');
      case 'choice':
        return this.add(part.label);
      case 'if':
        return this.branches(part.branches.map(({ content }) => content));
      case 'element':
        if (part.role !== 'menu') return this.all(part.children, RUNS_ON.has(part.role));
        for (const item of part.children) this.all([item], false);
    }
  }

  private branches(branches: readonly (readonly Part[])[]): void {
    const before = this.apart;
    for (const content of branches) {
      this.apart = before;
      this.all(content, true);
    }
  }

  /** This sees every character of a story, so it adds rather than branches. */
  private text(text: string): void {
    let [words, apart] = [0, this.apart];
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i);
      let space = (code - 33) >>> 31;
      if (code >= 0x3000) {
        if (standsAlone(code)) words++;
        if (standsAlone(code) || code < 0x3040 || (code >= 0xff00 && code <= 0xff20)) space = 1;
        else if (code >= 0xdc00 && code <= 0xdfff) space = apart;
      }
      words += apart & (space ^ 1);
      apart = space;
    }
    this.words += words;
    this.apart = apart;
  }
}

/** The words of a page as written, every branch included, or as shown. Choices count, and a printed value is one. */
export function countWords(parts: readonly (Part | Shown)[]): number {
  const counter = new Counter();
  counter.all(parts, false);
  return counter.words;
}
