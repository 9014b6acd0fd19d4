import { grouped } from '../diagnostics/wording.js';

const MB = 2 ** 20;

/** The limits on a story's size. docs/formats.md lists them for authors, with those that one reader keeps to itself. */
export const LIMITS = {
  /** Bytes in a file of a numbered or manifest story, or in rankings.txt. */
  textFile: 256 * MB,
  /** Bytes in a Markdown page, with all that it includes. */
  markdownPage: MB,
  stylesheet: 16 * MB,
  choicesOnPage: 2_000_000,
  nesting: 100,
  states: 1_000_000,
  outputBytes: 4096 * MB,
  /** Findings of one kind that are kept from one file. More would only fill memory. */
  findingsInFile: 100_000,
} as const;

export const TOO_BIG = `This number passes the limit of ±${grouped(Number.MAX_SAFE_INTEGER)}. Use a smaller one.`;
export const TOO_MANY_CHOICES = `This page passes the limit of ${grouped(LIMITS.choicesOnPage)} choices. Move some to other pages.`;
export const TOO_DEEP = `This nests past the limit of ${LIMITS.nesting} levels. Flatten it.`;
