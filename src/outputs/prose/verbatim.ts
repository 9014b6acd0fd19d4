// Plain text as HTML, with every character and line break kept. The markup lets a narrow screen reflow only those
// breaks that wrap a long line.
import { escapeText } from '../escape.js';

/** Text wrapped narrower than this is taken for verse. */
const NARROWEST_WRAP = 55;
/** Columns of spaces or tabs, or a run of drawing characters. */
const ALIGNED =
  /\S {3,}\S|\S\t|[|+\\/_=~^#\u2500-\u259f]{3}|[+|]-{2}|-{2}[+|>]|^\s*\|.*\|\s*$|^\s+[^\p{L}\p{N}\s"'“‘(*…—-]/u;
const STARTS_AFRESH = /^(?:\s|[-*•] |\d+[.)] )/;

function isDiagram(lines: readonly string[]): boolean {
  const drawn = lines.filter((line) => ALIGNED.test(line)).length;
  return drawn >= 2 && drawn * 2 >= lines.length;
}

function block(text: string, width: number): string {
  if (!text.includes('\n')) return `<p>${escapeText(text)}</p>`;
  const lines = text.split('\n');
  if (isDiagram(lines)) {
    const columns = lines.reduce((most, line) => Math.max(most, line.replaceAll('\t', '        ').length), 0);
    return `<p class="diagram" style="--columns: ${columns}">${escapeText(text)}</p>`;
  }
  // A line was wrapped if the next one's first word would barely have fitted on it.
  const wraps = (line: string, next: string): boolean =>
    width >= NARROWEST_WRAP &&
    next !== '' &&
    !STARTS_AFRESH.test(next) &&
    line.length + 1 + next.search(/\s|$/) > Math.max(width * 0.8, NARROWEST_WRAP);
  const breakAfter = (i: number): string =>
    i === lines.length - 1 ? '' : wraps(lines[i], lines[i + 1]) ? '<span class="wrap">\n</span>' : '\n';
  return `<p>${lines.map((line, i) => escapeText(line) + breakAfter(i)).join('')}</p>`;
}

export function verbatimHtml(text: string): string {
  if (!text.trim()) return '';
  // Further blank lines stay at the top of the block below them.
  const blocks = text.replace(/\n$/, '').split(/\n\n(?<!\n\n\n)/);
  const widthOf = (lines: string[]): number =>
    lines.slice(0, -1).reduce((most, line) => Math.max(most, Math.min(80, line.length)), 0);
  return `<div class="verbatim">${blocks.map((each) => block(each, widthOf(each.split('\n')))).join('\n\n')}</div>\n`;
}
