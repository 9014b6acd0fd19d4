import { grouped } from '../../../diagnostics/wording.js';
import { render } from '../../templates.js';
import type { ReportSection } from '../section.js';
import type { Subject } from '../subject.js';

/** The section on rankings.txt, if there is one. Its items come best first, and equal ranks share a place. */
export function rankingSections({ ranking = [], refer }: Subject): ReportSection[] {
  let place = 0;
  const rows = ranking.map(({ rank, description }, i) => {
    if (rank !== ranking[i - 1]?.rank) place = i + 1;
    return { place, description, rank: grouped(rank) };
  });
  const html = (from: number, to: number): string =>
    render('report/ranking', { language: refer.language, rows: rows.slice(from, to) });
  const intro = 'What playtesters preferred, two at a time, from <code>rankings.txt</code>. A higher rank is better.';
  return rows.length
    ? [{ id: 'ranking', title: 'Ranking', intro, rows: rows.length, onIndex: 30, perFile: 1000, html }]
    : [];
}
