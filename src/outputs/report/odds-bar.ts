import { percent } from '../../diagnostics/wording.js';
import { escapeText } from '../escape.js';

/** The chance of something that can happen, as a bar and a figure. Rounding never makes it impossible, or certain. */
export function oddsBar(chance: number, isCertain: boolean): string {
  const odds = isCertain ? 1 : Math.min(1 - 1e-9, Math.max(1e-9, chance));
  const width = Math.max(0.5, Math.round(odds * 1000) / 10);
  return `<span class="odds"><svg aria-hidden="true"><rect width="${width}%" height="100%"/></svg> <b>${escapeText(percent(odds))}</b></span>`;
}
