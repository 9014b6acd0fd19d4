import { count, grouped } from '../../../diagnostics/wording.js';
import { MOST_ROUTES } from '../../../analysis/facts.js';
import { render } from '../../templates.js';
import { routeHtml, stepAt } from '../routes.js';
import type { Section } from '../section.js';
import type { Subject } from '../subject.js';

export function noReturnSection(subject: Subject): Section {
  const { story, facts, report, refer, replay } = subject;
  const { kept, lingering, sudden } = facts.noReturn() ?? { kept: [], lingering: 0, sudden: 0 };
  const html = (from: number, to: number): string =>
    render('report/no-return', {
      rows: kept.slice(from, to).map((crossing, i) => {
        const { ends, next } = crossing;
        const route = crossing.route();
        const [before, after] = replay.positionsOn(route).slice(-2);
        return {
          ...stepAt(subject, before, after.choice),
          next: refer.link(next, after),
          ends,
          route: from + i < MOST_ROUTES && !ends ? routeHtml(subject, route) : '',
        };
      }),
    });

  function intro(): string {
    if (!report.winnable) return 'None, since there is no win to lose.';
    if (!kept.length) return 'None. Whatever the reader chooses, a win is still possible.';
    const sentences = [
      `A win can be lost for good at ${count(lingering + sudden, 'choice')}.`,
      lingering
        ? `After ${sudden ? `${grouped(lingering)} of them` : lingering > 1 ? 'each' : 'it'} the story goes on, so the reader may not know.`
        : `${sudden > 1 ? 'Each' : 'It'} ends the story at once.`,
      story.variables.length ? 'Some may be safe on other routes.' : '',
      kept.length < lingering + sudden ? `Only the nearest ${grouped(kept.length)} are listed.` : '',
    ];
    return sentences.filter(Boolean).join(' ');
  }

  return {
    id: 'no-return',
    title: 'Points of no return',
    intro: intro(),
    rows: kept.length,
    onIndex: 20,
    perFile: 1000,
    html,
  };
}
