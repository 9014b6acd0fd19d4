import { markedExcerpt } from '../../../diagnostics/excerpt.js';
import { gravestFirst } from '../../../diagnostics/finding.js';
import { render } from '../../templates.js';
import type { Routes } from '../routes.js';
import type { ReportSection } from '../section.js';
import type { Subject } from '../subject.js';

/** Further down, routes are folded away, so that the list can be skimmed. */
const OPEN_ROUTES = 5;

export function findingsSection(subject: Subject, routes: Routes): ReportSection {
  const { story, report, refer, isProved } = subject;
  const findings = gravestFirst(report.findings);
  const planned = findings.map(({ route }) => routes.plan(route));
  const html = (from: number, to: number): string =>
    render('report/findings', {
      language: refer.languageOnly,
      findings: findings.slice(from, to).map((finding, i) => {
        const page = finding.page === undefined ? undefined : story.pageById.get(finding.page);
        return {
          finding,
          link: page && refer.link(page),
          source: markedExcerpt(finding),
          route: planned[from + i](from + i < OPEN_ROUTES),
        };
      }),
    });
  const none = isProved
    ? 'None. Every page can be reached, and every route can come to an end.'
    : 'None in the sampled games, which between them reached every page.';
  const intro = findings.length ? '' : none;
  return { id: 'findings', title: 'Findings', intro, rows: findings.length, onIndex: 20, perFile: 500, html };
}
