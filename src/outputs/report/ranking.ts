import { count, grouped } from '../../diagnostics/wording.js';
import type { Item } from '../../ranking/items.js';
import { escapeText } from '../escape.js';

const MOST_ROWS = 1000;

/** The report's section on rankings.txt, whose items come best first. Equal ranks share a place. */
export function rankingSection(items: readonly Item[] = []): string {
  if (items.length === 0) return '';
  let place = 0;
  const rows = items.slice(0, MOST_ROWS).map(({ rank, description }, i) => {
    if (rank !== items[i - 1]?.rank) place = i + 1;
    return `<tr><td>${place}</td><td>${escapeText(description)}</td><td class="right">${grouped(rank)}</td></tr>\n`;
  });
  const rest = items.length - rows.length;
  return `<section id="ranking"><h2>Ranking</h2>
<p>What playtesters preferred, two at a time, from <code>rankings.txt</code>. A higher rank is better.</p>
<div class="table"><table><thead><tr><th scope="col">Place</th><th scope="col">Item</th><th scope="col" class="right">Rank</th></tr></thead>
<tbody>\n${rows.join('')}</tbody></table></div>
${rest > 0 ? `<p>The file has ${count(rest, 'more item')}.</p>\n` : ''}</section>\n`;
}
