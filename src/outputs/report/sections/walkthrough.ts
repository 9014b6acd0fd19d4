import { count } from '../../../diagnostics/wording.js';
import { render } from '../../templates.js';
import { icon } from '../marks.js';
import { stepAt } from '../routes.js';
import type { Section } from '../section.js';
import type { Subject } from '../subject.js';

export function walkthroughSection(subject: Subject): Section {
  const route = subject.report.walkthrough ?? [];
  const positions = subject.replay.positionsOn(route);
  const html = (from: number, to: number): string =>
    render('report/walkthrough', {
      first: from + 1,
      win: icon('win'),
      steps: route.slice(from, to).map(({ choice }, i) => stepAt(subject, positions[from + i], choice)),
    });
  const intro = route.length
    ? `The shortest win takes ${count(route.length - 1, 'choice')}. Each link opens the page as it reads at that step.`
    : 'There is no way to win.';
  return { id: 'walkthrough', title: 'Walkthrough', intro, rows: route.length, onIndex: 50, perFile: 1000, html };
}
