import type { Finding } from '../diagnostics/finding.js';
import type { Paging } from '../story/paging.js';
import { findDeadEnds } from './dead-ends.js';
import { findDeadParts } from './dead-parts.js';
import { type Facts, isProof } from './facts.js';
import { findBrokenExpectations } from './expectations.js';
import { findRepeatedEffects } from './repeated-effects.js';
import type { ReportWithoutOdds } from './report.js';
import { measureSite } from './size.js';
import { findTraps } from './traps.js';
import { findUnreachable, unreachablePages } from './unreachable.js';
import { findUnwinnable } from './wins.js';

/** Each asks one question of the story. Their order is that of the findings. */
const QUESTIONS: readonly ((facts: Facts) => Finding[])[] = [
  findBrokenExpectations,
  findDeadEnds,
  findUnwinnable,
  findTraps,
  findRepeatedEffects,
  findDeadParts,
  findUnreachable,
];

export const findingsFrom = (facts: Facts): Finding[] => QUESTIONS.flatMap((ask) => ask(facts));

export function analyse(facts: Facts, paging: Paging): Omit<ReportWithoutOdds, 'version' | 'ok'> {
  const { story, method, states, win, games, blamed } = facts;
  const { variants, findings } = measureSite(story, paging);
  return {
    title: story.settings.title,
    method,
    games,
    blamed,
    pages: story.pages.filter(({ role }) => role !== 'placeholder').length,
    variants,
    states,
    unreachable: unreachablePages(facts).map(({ id }) => id),
    winnable: win ? true : isProof(facts) ? false : null,
    walkthrough: win?.() ?? null,
    findings: [...findings, ...findingsFrom(facts)],
  };
}
