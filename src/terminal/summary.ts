import type { FullReport, Report } from '../analysis/report.js';
import type { RouteStep } from '../diagnostics/finding.js';
import { count, listed, percent } from '../diagnostics/wording.js';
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

const choicesOn = (route: readonly RouteStep[]): number[] =>
  route.flatMap(({ choice, silent }) => (choice && !silent ? choice : []));

function methodText({ method, states, games = 0, blamed = [] }: FullReport): string[] {
  if (method === 'exhaustive') return [];
  if (method === 'symbolic')
    return [
      `Proved over ${states < 1e15 ? count(states, 'state') : `${states.toPrecision(2).replace('e+', ' × 10^')} states`}. The odds are sampled.`,
    ];
  const why = blamed.length ? ` A proof was too costly, mostly for ${oneLine(listed(blamed))}.` : '';
  return [`Sampled in ${count(games, 'game')}: what was found is real, but nothing is ruled out.${why}`];
}

function winText({ walkthrough, method }: FullReport): string {
  if (!walkthrough)
    return method === 'sampled' ? 'No sampled game was won.' : 'No ending that a reader can reach is a win.';
  return `${method === 'sampled' ? 'A' : 'Shortest'} win, in ${count(choicesOn(walkthrough).length, 'choice')}: ${routeText(walkthrough)}`;
}

/** The shortest win, and each ending with its odds and its route. */
export function analysisText(report: Report, paint: Paint): string {
  if (!isFull(report)) return '';
  const { endings, odds } = report;
  const lines = [...methodText(report), winText(report)];
  const shown = endings.slice(0, SHOWN_ENDINGS);
  const width = Math.min(30, Math.max(...shown.map(({ page, name = page }) => name.length)));
  const row = (chance: number | null, rest: string): string =>
    `  ${(chance === null ? '' : percent(chance)).padStart(6)}  ${rest}`;
  lines.push(
    odds
      ? `Endings, with the odds for a reader who picks at random${odds.margin ? ` (±${percent(odds.margin)})` : ''}, and the choices to make:`
      : 'Endings, with the choices to make:',
  );
  for (const { page, name = page, kind, odds, route = [] } of shown) {
    const choices = choicesOn(route);
    const way =
      choices.length > SHOWN_CHOICES ? `${count(choices.length, 'choice')}, listed in the report` : choices.join(' ');
    lines.push(row(odds, `${kind.padEnd(7)}  ${oneLine(name).padEnd(width)}  ${way && paint('dim', way)}`).trimEnd());
  }
  if (endings.length > SHOWN_ENDINGS) lines.push(`  … and ${count(endings.length - SHOWN_ENDINGS, 'more ending')}`);
  if (odds?.never) lines.push(row(odds.never, 'no ending at all'));
  if (odds?.best && odds.best < 1)
    lines.push(`A reader who always makes the best choice wins ${percent(odds.best)} of games.`);
  return `${lines.join('\n')}\n`;
}
