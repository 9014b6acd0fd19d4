import type { Severity } from '../../../diagnostics/codes.js';
import { visible } from '../../../diagnostics/wording.js';
import { render } from '../../templates.js';
import { routeHtml } from '../routes.js';
import type { Section } from '../section.js';
import type { Subject } from '../subject.js';

const GRAVEST_FIRST: readonly Severity[] = ['error', 'warning', 'note'];
/** Further down, routes are folded away, so that the list can be skimmed. */
const OPEN_ROUTES = 5;

export function findingsSection(subject: Subject): Section {
  const { graph, report, refer } = subject;
  const findings = GRAVEST_FIRST.flatMap((kind) => report.findings.filter(({ severity }) => severity === kind));
  const html = (from: number, to: number): string =>
    render('report/findings', {
      language: refer.languageOnly,
      findings: findings.slice(from, to).map((finding, i) => {
        const { excerpt, caret, route } = finding;
        const page = finding.page === undefined ? undefined : graph.story.pageById.get(finding.page);
        const [, at, after] = /^(\{[^}]*\}|\[[^\]]*\]+|#+ .*|\S*)(.*)$/su.exec(excerpt.slice(caret)) as string[];
        return {
          finding,
          link: page && refer.link(page),
          source: excerpt.trim() && [excerpt.slice(0, caret), at, after].map(visible),
          route: routeHtml(subject, route, from + i < OPEN_ROUTES),
        };
      }),
    });
  const intro = findings.length ? '' : 'None. Every page can be reached, and every route can come to an end.';
  return { id: 'findings', title: 'Findings', intro, rows: findings.length, onIndex: 20, perFile: 500, html };
}
