import { fill, type Strings } from '../../strings/strings.js';
import { escapeText } from '../escape.js';

/** A choice with its hooks. `label` is HTML, and `href` is safe in an attribute. Without one the choice is locked. */
export function choiceHtml(
  number: number,
  label: string,
  href: string | undefined,
  strings: Strings,
  attributes = '',
): string {
  // A link without words could be neither seen nor spoken.
  const words = label.trim() ? label : escapeText(fill(strings.choice, { number }));
  return href === undefined
    ? `<span data-choice="${number}">${words}</span> <small class="locked">${escapeText(strings.locked)}</small>`
    : `<a data-choice="${number}" href="${href}"${attributes}>${words}</a>`;
}
