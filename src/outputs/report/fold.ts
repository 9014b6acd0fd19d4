import { grouped } from '../../diagnostics/wording.js';

/** Pieces of HTML in a row. Past `most`, the rest unfold at a touch, unless there are too few to be worth it. */
export function folded(items: readonly string[], most: number): string {
  if (items.length <= most + 2) return items.join(' ');
  const summary = `<summary lang="en" dir="ltr">and ${grouped(items.length - most)} more</summary>`;
  return `${items.slice(0, most).join(' ')} <details class="more">${summary} ${items.slice(most).join(' ')}</details>`;
}
