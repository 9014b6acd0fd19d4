import type { MarkdownCache } from '../formats/markdown/files/cache.js';
import type { MarkupCache } from '../formats/markdown/files/markup.js';
import { NumberedCache } from '../formats/numbered/read.js';
import type { Assembly } from '../story/assemble.js';

/** All that one reading of a folder leaves for the next, so that a save costs only what it changed. */
export class ReadingCache {
  readonly numbered = new NumberedCache();
  readonly markup: MarkupCache = new WeakMap();
  /** Absent until it is wanted, since the Markdown reader is loaded on demand. */
  markdown?: MarkdownCache;
  assembly?: Assembly;
}
