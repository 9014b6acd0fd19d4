// What pages are called for their author, in the report and the preview.
import { cutShort, visible } from '../diagnostics/wording.js';
import { plainTextIn } from '../story/parts.js';
import type { Page } from '../story/story.js';

const LONGEST = 160;
const PLAIN = /^[!-~]+( [!-~]+)*$/;

/** At most `length` characters, on one line, with an ellipsis if any were cut. */
export function shorten(text: string, length = LONGEST): string {
  if (text.length <= length && PLAIN.test(text)) return text;
  const line = visible(text.trimStart().slice(0, length * 3))
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trimEnd();
  return line.length <= length ? line : cutShort(line, length - 1);
}

export const isNumbered = ({ id, title }: Page): boolean => title === undefined && /^\d{1,15}$/.test(id);

/** A page's title, or `Page 12`, or its id. It is text, not HTML. */
export const titleOf = (page: Page): string =>
  isNumbered(page) ? `Page ${page.id}` : shorten(page.title ?? '') || shorten(page.id);

/** The first words of a page of plain text, which has no title to know it by. */
export const openingOf = ({ body }: Page): string => shorten(plainTextIn(body.content) ?? '', 60);
