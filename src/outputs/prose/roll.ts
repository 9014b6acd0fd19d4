// A roll's table, as markup that is both HTML and XHTML.
import type { Strings } from '../../strings/strings.js';
import { escapeText } from '../escape.js';
import type { PaperTable } from './roll-table.js';

/** "Roll two dice. 2–7: turn to 12". `link` gives the HTML that follows an outcome's numbers. */
export function tableHtml<Outcome>(
  { instruction, rows }: PaperTable<Outcome>,
  link: (outcome: Outcome) => string,
): string {
  const items = rows.map(({ numbers, outcome }) => `<li><b>${numbers}:</b> ${link(outcome)}</li>\n`);
  return `<div class="roll-table">\n<p>${escapeText(instruction)}</p>\n<ul>\n${items.join('')}</ul>\n</div>\n`;
}

/** The table where its links are followed, not turned to. `href` is safe in an attribute. */
export const linkedTableHtml = <Outcome extends { readonly href: string }>(
  table: PaperTable<Outcome>,
  strings: Strings,
): string => tableHtml(table, ({ href }) => `<a href="${href}">${escapeText(strings.continue)}</a>`);
