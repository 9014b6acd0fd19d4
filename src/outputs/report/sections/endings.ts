import type { EndingReport } from '../../../analysis/report.js';
import { MOST_ROUTES } from '../../../engine/exhaustive/routes.js';
import { once } from '../../../once.js';
import { pageOf } from '../../../story/story.js';
import { render } from '../../templates.js';
import { openingOf } from '../../titles.js';
import { icon, MARKS } from '../marks.js';
import { oddsBar } from '../odds-bar.js';
import { routeHtml } from '../routes.js';
import type { Section } from '../section.js';
import type { Subject } from '../subject.js';

const ORDER = { win: 0, neutral: 1, lose: 2 };

export function endingsSection(subject: Subject): Section {
  const { graph, fullReport, refer } = subject;
  const rows = graph.expansion.endings.length;
  const sorted = once(() =>
    fullReport()
      .endings.map((ending, i) => ({ ending, state: graph.expansion.endings[i].states[0] }))
      .sort(({ ending: a }, { ending: b }) => ORDER[a.kind] - ORDER[b.kind] || (b.odds ?? 0) - (a.odds ?? 0)),
  );

  function row({ page: id, kind, odds }: EndingReport, state: number, position: number): object {
    const page = pageOf(graph.story, id);
    const isNearTop = position < MOST_ROUTES;
    const opening = isNearTop && openingOf(page);
    return {
      kind,
      name: MARKS[kind].name,
      icon: icon(kind),
      link: refer.link(page, state),
      opening: opening && refer.words(opening),
      bar: odds === null ? '' : oddsBar(odds, rows === 1 && !fullReport().odds?.never),
      route: isNearTop ? routeHtml(subject, graph.routeTo(state)) : '',
    };
  }

  const html = (from: number, to: number): string =>
    render('report/endings', {
      rows: sorted()
        .slice(from, to)
        .map(({ ending, state }, i) => row(ending, state, from + i)),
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
