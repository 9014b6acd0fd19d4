import type { EndingReport } from '../../../analysis/report.js';
import { type Meeting, MOST_ROUTES } from '../../../analysis/facts.js';
import { once } from '../../../once.js';
import { render } from '../../templates.js';
import { openingOf } from '../../titles.js';
import { icon, MARKS } from '../marks.js';
import { oddsBar } from '../odds-bar.js';
import { routeHtml } from '../routes.js';
import type { Section } from '../section.js';
import type { Subject } from '../subject.js';

const ORDER = { win: 0, neutral: 1, lose: 2 };

export function endingsSection(subject: Subject): Section {
  const { facts, fullReport, refer, replay } = subject;
  const rows = facts.endings.length;
  const sorted = once(() =>
    fullReport()
      .endings.map((ending, i) => ({ ending, met: facts.endings[i] }))
      .sort(({ ending: a }, { ending: b }) => ORDER[a.kind] - ORDER[b.kind] || (b.odds ?? 0) - (a.odds ?? 0)),
  );

  function row({ kind, odds }: EndingReport, { page, route: witness }: Meeting, position: number): object {
    const isNearTop = position < MOST_ROUTES;
    const opening = isNearTop && openingOf(page);
    const route = isNearTop ? witness() : undefined;
    return {
      kind,
      name: MARKS[kind].name,
      icon: icon(kind),
      link: refer.link(page, route && replay.positionsOn(route).at(-1)),
      opening: opening && refer.words(opening),
      bar: odds === null ? '' : oddsBar(odds, rows === 1 && !fullReport().odds?.never),
      route: routeHtml(subject, route),
    };
  }

  const html = (from: number, to: number): string =>
    render('report/endings', {
      rows: sorted()
        .slice(from, to)
        .map(({ ending, met }, i) => row(ending, met, from + i)),
    });
  const intro = (): string =>
    [
      !rows
        ? 'No reader can reach an ending.'
        : fullReport().odds
          ? 'The odds are exact, for a reader who picks at random among the open choices.'
          : 'The odds are left out, because a loop in the story is too big to solve exactly.',
      rows > MOST_ROUTES ? `The first ${MOST_ROUTES} have their routes.` : '',
    ]
      .join(' ')
      .trim();
  return { id: 'endings', title: 'Endings', intro, rows, onIndex: 30, perFile: 1000, html };
}
