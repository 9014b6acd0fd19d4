import type { Expression } from '../../../runtime/expression.js';
import type { Page } from '../../../story/story.js';
import { Phrase } from './phrase.js';
import type { Wording } from './wording.js';

export interface WrittenBranch {
  /** Absent for `{else}`. */
  readonly test?: Expression;
  readonly html: string;
}

export interface LedBranch {
  /** "Roll two dice. If the total is 7:". Empty for a branch that every reader takes. */
  readonly lead: string;
  readonly html: string;
}

export function allOf(tests: readonly Expression[]): Expression {
  if (tests.length < 2) return tests[0] ?? { kind: 'literal', value: true };
  return { kind: 'chain', first: tests[0], rest: tests.slice(1).map((operand) => ({ operator: 'and', operand })) };
}

/** Gives each branch the words that lead into it. One that shows nothing is left out, and later ones then exclude it. */
export function ledBranches(wording: Wording, page: Page | undefined, branches: readonly WrittenBranch[]): LedBranch[] {
  const led: LedBranch[] = [];
  const excluded: Expression[] = [];
  for (const { test, html } of branches) {
    if (!html.trim()) {
      if (test) excluded.push({ kind: 'not', operand: test });
      continue;
    }
    const whole = allOf(test ? [...excluded, test] : excluded);
    const phrase = new Phrase(wording, page, whole);
    const condition = phrase.condition(whole);
    if (condition === false) continue;
    const otherwise = led.length ? wording.lead('sheetElse') : '';
    if (condition === true) return [...led, { lead: otherwise, html }];
    const lead = phrase.draws
      ? wording.run(otherwise, phrase.draws, wording.lead('sheetIf', condition))
      : wording.lead(led.length ? 'sheetElseIf' : 'sheetIf', condition);
    led.push({ lead, html });
  }
  return led;
}
