import type { Part } from '../story/parts.js';
import type { Shown } from '../story/unfold.js';
import { RUNS_ON } from '../story/words.js';

/** Chinese and Japanese have no spaces, so each character is a word `ALONE`, as in a word processor. */
const SPACE = 0;
const LETTER = 1;
const ALONE = 2;
/** By UTF-16 unit. The first half of a rare Chinese character is a space, so that its second half starts a word. */
const KINDS = new Uint8Array(0x10000)
  .fill(LETTER, 0x21)
  .fill(SPACE, 0x3000, 0x3040)
  .fill(ALONE, 0x3040, 0xa000)
  .fill(SPACE, 0xd840, 0xd8c0)
  .fill(SPACE, 0xff00, 0xff10)
  .fill(SPACE, 0xff1a, 0xff21);

/** Every character of a story is counted, and a typed array is read several times faster than a string. */
const units = new Uint16Array(0x8000);
const bytes = Buffer.from(units.buffer);

/** Copies text into `units`, and gives its length. The native copy pays only for more than a few words. */
function load(text: string): number {
  if (text.length > 40) bytes.write(text, 'utf16le');
  else for (let i = 0; i < text.length; i++) units[i] = text.charCodeAt(i);
  return text.length;
}

function wordsStarted(text: Uint16Array, length: number, kinds: Uint8Array, before: number): number {
  let words = 0;
  for (let i = 0, last = before; i < length; i++) {
    const kind = kinds[text[i]];
    // Adds 1 for a character alone, or for a letter after anything but a letter.
    words = (words + (((last & 1) - kind) >>> 31)) | 0;
    last = kind;
  }
  return words;
}

class Counter {
  words = 0;
  private last: number = SPACE;

  all(parts: readonly (Part | Shown)[], runsOn: boolean): void {
    if (!runsOn) this.last = SPACE;
    for (const part of parts) this.add(part);
    if (!runsOn) this.last = SPACE;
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
        for (const item of part.children) {
          this.last = SPACE;
          this.add(item);
        }
        this.last = SPACE;
    }
  }

  private branches(branches: readonly (readonly Part[])[]): void {
    const before = this.last;
    for (const content of branches) {
      this.last = before;
      this.all(content, true);
    }
  }

  private text(text: string): void {
    for (let from = 0; from < text.length; from += units.length) {
      const length = load(text.length > units.length ? text.slice(from, from + units.length) : text);
      this.words += wordsStarted(units, length, KINDS, this.last);
      this.last = KINDS[units[length - 1]];
    }
  }
}

/** The words of a page as written, every branch included, or as shown. Choices count, and a printed value is one. */
export function countWords(parts: readonly (Part | Shown)[]): number {
  const counter = new Counter();
  counter.all(parts, false);
  return counter.words;
}
