import type { FullReport, Report } from '../analysis/report.js';
import { count, percent } from '../diagnostics/wording.js';
import { oneLine, routeText, tally } from './findings.js';
import type { Paint } from './streams.js';

const SHOWN_ENDINGS = 20;
const SHOWN_CHOICES = 30;

const isFull = (report: Report): report is FullReport => report.endings !== undefined;

/** One line: the title, the size, and what was found. */
export function verdictText(report: Report, paint: Paint): string {
  const found = paint(report.ok ? 'green' : 'red', tally(report.findings) || 'no findings');
  const failed =
    !report.ok && !report.findings.some(({ severity }) => severity === 'error') ? ' (--strict fails on warnings)' : '';
  if (!isFull(report)) return `${found}. The story can be analysed once the errors are mended.\n`;
  const { title, pages, variants, endings } = report;
  const size = [
    count(pages, 'page'),
    ...(variants > pages ? [count(variants, 'variant')] : []),
    count(endings.length, 'ending'),
  ];
  return `${paint('bold', oneLine(title))}: ${size.join(', ')}, ${found}${failed}.\n`;
}

/** The shortest win, and each ending with its odds and its route. */
export function analysisText(report: Report, paint: Paint): string {
  if (!isFull(report)) return '';
  const { walkthrough, endings, odds } = report;
  const lines = [
    walkthrough
      ? `Shortest win, in ${count(walkthrough.length - 1, 'choice')}: ${routeText(walkthrough)}`
      : 'No ending that a reader can reach is a win.',
  ];
  const shown = endings.slice(0, SHOWN_ENDINGS);
  const width = Math.min(30, Math.max(...shown.map(({ page }) => page.length)));
  const row = (chance: number | null, rest: string): string =>
    `  ${(chance === null ? '' : percent(chance)).padStart(6)}  ${rest}`;
  lines.push(
    odds
      ? 'Endings, with the odds for a reader who picks at random, and the choices to make:'
      : 'Endings, with the choices to make:',
  );
  for (const { page, kind, odds, route = [] } of shown) {
    const choices = route.slice(0, -1).map(({ choice }) => choice);
    const way =
      choices.length > SHOWN_CHOICES ? `${count(choices.length, 'choice')}, listed in the report` : choices.join(' ');
    lines.push(row(odds, `${kind.padEnd(7)}  ${oneLine(page).padEnd(width)}  ${way && paint('dim', way)}`).trimEnd());
  }
  if (endings.length > SHOWN_ENDINGS) lines.push(`  … and ${count(endings.length - SHOWN_ENDINGS, 'more ending')}`);
  if (odds?.never) lines.push(row(odds.never, 'no ending at all'));
  return `${lines.join('\n')}\n`;
}
