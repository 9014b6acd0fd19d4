import { finding, type Finding } from '../diagnostics/finding.js';
import { quote } from '../diagnostics/wording.js';
import { LIMITS } from './limits.js';
import type { Part } from './parts.js';
import { footerOf, type Page, pageOf, placeOn, type Story } from './story.js';

/** A page with all that it includes. */
interface Whole {
  size: number;
  depth: number;
  puzzles: number;
  /** Something in it has been reported, so the pages that include it are not. */
  faulty: boolean;
}

function depthOf(parts: readonly Part[], included: (id: string) => number): number {
  let deepest = 0;
  const reach = (depth: number): number => (deepest = Math.max(deepest, depth));
  for (const part of parts) {
    if (typeof part === 'string') continue;
    if (part.kind === 'if') for (const { content } of part.branches) reach(1 + depthOf(content, included));
    if (part.kind === 'element')
      reach(Number(/^(quote|list|reveal)$/.test(part.role)) + depthOf(part.children, included));
    if (part.kind === 'include') reach(1 + included(part.target));
  }
  return deepest;
}

function problemWith(page: Page, { size, depth, puzzles }: Whole): Finding | undefined {
  const report = (code: 'too-large' | 'syntax', problem: string): Finding =>
    finding(code, `With all that it includes, this page ${problem}`, placeOn(page), { page: page.id });
  if (size > LIMITS.markdownPage) return report('too-large', 'passes the limit of 1 MB. Include less, or split it.');
  if (depth > LIMITS.nesting) return report('too-large', `nests past the limit of ${LIMITS.nesting}. Flatten it.`);
  return puzzles > 1 ? report('syntax', 'has more than one puzzle. Give each its own page.') : undefined;
}

/** Finds includes that go round in a circle, and pages that includes make too big to run. */
export function checkIncludes(story: Story): Finding[] {
  const findings: Finding[] = [];
  const wholes = new Map<Page, Whole>();
  const underWay = new Set<Page>();

  function measure(page: Page, parts: readonly Page[]): Whole {
    const depth = depthOf(page.body.content, (id) => wholes.get(pageOf(story, id))?.depth ?? 0);
    const whole = { size: page.body.size, depth, puzzles: page.body.puzzles, faulty: false };
    for (const part of parts.map((each) => wholes.get(each))) {
      whole.faulty ||= !part || part.faulty;
      whole.size += part?.size ?? 0;
      whole.puzzles += part?.puzzles ?? 0;
    }
    const problem = whole.faulty ? undefined : problemWith(page, whole);
    if (problem) findings.push(problem);
    return { ...whole, faulty: whole.faulty || Boolean(problem) };
  }
  const partsOf = (page: Page): Page[] => page.body.includes.map(({ target }) => pageOf(story, target));

  for (const root of story.pages) {
    if (wholes.has(root) || (!root.body.includes.length && root !== story.footer)) continue;
    for (const stack = [{ page: root, next: 0 }]; stack.length;) {
      const top = stack[stack.length - 1];
      underWay.add(top.page);
      const include = top.page.body.includes.at(top.next++);
      const included = include && pageOf(story, include.target);
      if (!included) {
        wholes.set(top.page, measure(top.page, partsOf(top.page)));
        underWay.delete(top.page);
        stack.pop();
      } else if (underWay.has(included)) {
        const message = `${quote(included.title ?? included.id)} ends up including itself. Remove this include, or make it a choice.`;
        findings.push(finding('syntax', message, placeOn(top.page, include.at), { page: top.page.id }));
      } else if (!wholes.has(included)) {
        stack.push({ page: included, next: 0 });
      }
    }
  }
  for (const page of story.pages) {
    const footer = page.role === 'page' && footerOf(story, page);
    if (footer && !wholes.get(page)?.faulty && measure(page, [...partsOf(page), footer]).faulty) break;
  }
  return findings;
}
