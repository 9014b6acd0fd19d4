import { BOOK_STRINGS } from './en/books.js';
import { PUZZLE_STRINGS } from './en/puzzles.js';
import { SHEET_STRINGS } from './en/sheet.js';
import { SITE_STRINGS } from './en/site.js';

/**
 * turnto's own words. `strings` in the settings replaces any of them; `{name}` marks a value.
 * It is marked pure, so that a browser's script that needs only `fill` leaves the words out.
 */
export const DEFAULT_STRINGS = /* @__PURE__ */ (() => ({
  ...PUZZLE_STRINGS,
  ...SITE_STRINGS,
  ...BOOK_STRINGS,
  ...SHEET_STRINGS,
}))();

export type Strings = Record<keyof typeof DEFAULT_STRINGS, string>;

/** One of the interface's strings with its `{name}` marks filled in. */
export function fill(text: string, values: Record<string, string | number>): string {
  return text.replace(/\{(\w+)\}/g, (mark, name: string) => (Object.hasOwn(values, name) ? `${values[name]}` : mark));
}

/** What looks like a mark in a string, with its braces. */
export const marksIn = (text: string): string[] => text.match(/\{[^{}]+\}/g) ?? [];
