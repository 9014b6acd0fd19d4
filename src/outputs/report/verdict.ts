import { readingTime, WORDS_A_MINUTE } from '../../analysis/reading-time.js';
import type { Code } from '../../diagnostics/codes.js';
import { count, grouped, listed } from '../../diagnostics/wording.js';
import { render } from '../templates.js';
import { icon, type Mark } from './marks.js';
import { oddsBar } from './odds-bar.js';
import type { Subject } from './subject.js';

/** The faults that readers would meet, in words. The rest are only counted. */
const FAULTS: Partial<Record<Code, readonly [string, string]>> = {
  'missing-page': ['choice to a page not yet written', 'choices to pages not yet written'],
  'dead-end': ['dead end', 'dead ends'],
  trap: ['trap', 'traps'],
  'unreachable-page': ['unreachable page', 'unreachable pages'],
  'dead-choice': ['choice that is never open', 'choices that are never open'],
  'dead-text': ['passage that is never shown', 'passages that are never shown'],
};

const OUTCOMES = [
  ['win', 'win', 'Wins'],
  ['neutral', 'neutral', 'Ends otherwise'],
  ['lose', 'lose', 'Loses'],
  ['never', 'trap', 'Never ends'],
] as const satisfies readonly (readonly [string, Mark, string])[];

function faultsOf({ report }: Subject): string[] {
  const warnings = report.findings.filter(({ severity, code }) => severity !== 'note' && code !== 'unwinnable');
  const faults = Object.entries(FAULTS).flatMap(([fault, [one, many]]) => {
    const { length } = warnings.filter(({ code }) => code === fault);
    return length ? count(length, one, many) : [];
  });
  const others = warnings.filter(({ code }) => !FAULTS[code]).length;
  return others ? [...faults, count(others, faults.length ? 'other warning' : 'warning')] : faults;
}

function figuresOf({ story, fullReport, replay }: Subject): object[] {
  const { endings, walkthrough, pages, variants } = fullReport();
  const tally = (kind: string, one: string, many?: string): string[] => {
    const { length } = endings.filter((ending) => ending.kind === kind);
    return length ? [count(length, one, many)] : [];
  };
  const kinds = [...tally('win', 'win'), ...tally('lose', 'loss', 'losses'), ...tally('neutral', 'other')];
  const figures = [
    { name: 'Endings', value: grouped(endings.length), note: kinds.join(', ') || 'none can be reached' },
    { name: 'Pages', value: grouped(pages), note: `${count(variants, 'variant')} in play` },
  ];
  if (!walkthrough) return figures;
  const { words, minutes } = readingTime(story, replay, walkthrough);
  return [
    ...figures,
    {
      name: 'Shortest win',
      value: grouped(walkthrough.length - 1),
      note: walkthrough.length === 2 ? 'choice' : 'choices',
    },
    {
      name: 'Time to read it',
      value: `${grouped(minutes)} min`,
      note: `${count(words, 'word')}, at ${WORDS_A_MINUTE} a minute`,
    },
  ];
}

function headlineOf(winnable: boolean | null, meantToBeWon: boolean): string {
  if (winnable) return 'This story can be won.';
  return meantToBeWon ? 'This story cannot be won.' : 'This story has no winning ending.';
}

/** Whether the story can be won, how it ends and what is wrong with it. */
export function verdictHtml(subject: Subject): string {
  const { winnable, odds, findings, endings } = subject.fullReport();
  const faults = faultsOf(subject);
  const met = OUTCOMES.filter(([key]) => (key === 'never' ? odds?.never : endings.some(({ kind }) => kind === key)));
  const meantToBeWon = findings.some(({ code }) => code === 'unwinnable');
  return render('report/verdict', {
    mood: meantToBeWon ? 'lose' : faults.length ? 'trap' : 'win',
    headline: headlineOf(winnable, meantToBeWon),
    faults: listed(faults.map((fault) => fault.replace(' ', '\u00a0'))),
    isSound: !faults.length && !meantToBeWon,
    figures: figuresOf(subject),
    outcomes: odds
      ? met.map(([key, mark, name]) => ({ name, mark, icon: icon(mark), bar: oddsBar(odds[key], met.length === 1) }))
      : [],
  });
}
