import { percent } from '../../diagnostics/wording.js';
import { escapeText } from '../escape.js';

/** A chance as a bar and a figure. One that is not nothing keeps a sliver of bar. */
export function oddsBar(odds: number): string {
  const width = odds && Math.max(0.5, Math.round(odds * 1000) / 10);
  return `<span class="odds"><svg aria-hidden="true"><rect width="${width}%" height="100%"/></svg> <b>${escapeText(percent(odds))}</b></span>`;
}
