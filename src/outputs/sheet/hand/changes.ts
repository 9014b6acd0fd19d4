// What `{set}` tells a reader to do to the adventure sheet.
import type { Assignment, Expression } from '../../../runtime/expression.js';
import type { Part } from '../../../story/parts.js';
import type { Page } from '../../../story/story.js';
import { ledBranches, type WrittenBranch } from './branches.js';
import { Phrase } from './phrase.js';
import { textHtml, type Wording } from './wording.js';

/** A clause, such as "lose 2 Stamina", or else whole sentences. */
export type Change = string | { readonly sentences: string };

/** Changes as running text. A row of clauses makes one sentence. */
export function asSentences(wording: Wording, changes: readonly Change[]): string {
  const sentences: string[] = [];
  const clauses: string[] = [];
  for (const change of [...changes, { sentences: '' }]) {
    if (typeof change === 'string') clauses.push(change);
    else sentences.push(clauses.length ? wording.sentence(wording.list(clauses.splice(0))) : '', change.sentences);
  }
  return sentences.filter(Boolean).join(' ');
}

/** Changes as they follow a choice. */
export function inBrackets(wording: Wording, changes: readonly Change[]): string {
  const clauses = changes.filter((change) => typeof change === 'string');
  if (!changes.length) return '';
  return `(${clauses.length === changes.length ? wording.list(clauses) : asSentences(wording, changes)})`;
}

/** The brackets show where each branch ends. */
function underConditions(wording: Wording, page: Page | undefined, branches: readonly WrittenBranch[]): Change[] {
  const each = ledBranches(wording, page, branches).map(({ lead, html }) => (lead ? `[${lead} ${html}]` : html));
  return each.length ? [{ sentences: each.join(' ') }] : [];
}

function flagClause(wording: Wording, name: string, isOn: boolean): string {
  const variable = wording.variable(name);
  if (!variable) return wording.say('sheetEmpty', { name: wording.name(name) });
  const { item, of = '' } = variable;
  return item === undefined
    ? wording.say(isOn ? 'sheetTick' : 'sheetUntick', { name: wording.name(name) })
    : wording.say(isOn ? 'sheetGive' : 'sheetTake', { item: textHtml(item), name: wording.name(of) });
}

function valueClause(wording: Wording, phrase: Phrase, { name: own, value }: Assignment): string {
  const name = wording.name(own);
  const isOwn = (first: Expression): boolean => first.kind === 'variable' && first.name === own;
  const step = value.kind === 'chain' && value.rest.length === 1 && isOwn(value.first) ? value.rest[0] : undefined;
  if (step?.operator !== '+' && step?.operator !== '-')
    return wording.say('sheetSet', { name, value: phrase.value(value) });
  const adds = step.operator === '+';
  if (step.operand.kind !== 'literal')
    return wording.say(adds ? 'sheetAdd' : 'sheetSubtract', { name, amount: phrase.value(step.operand) });
  const amount = step.operand.value as number;
  return wording.say(adds === amount >= 0 ? 'sheetGain' : 'sheetLose', { name, amount: Math.abs(amount) });
}

function assigned(wording: Wording, page: Page | undefined, assignment: Assignment): Change[] {
  const { name, value } = assignment;
  if (value.kind === 'literal' && typeof value.value === 'boolean') return [flagClause(wording, name, value.value)];
  const phrase = new Phrase(wording, page, value);
  if (phrase.isCondition(value)) {
    const [on, off] = [true, false].map((isOn) => wording.sentence(flagClause(wording, name, isOn)));
    return underConditions(wording, page, [{ test: value, html: on }, { html: off }]);
  }
  const clause = valueClause(wording, phrase, assignment);
  return [phrase.draws ? { sentences: phrase.draws + wording.sentence(clause) } : clause];
}

/** Of sets, and of conditions that hold only sets. */
export function changesIn(wording: Wording, page: Page | undefined, parts: readonly Part[]): Change[] {
  return parts.flatMap((part) => {
    if (typeof part === 'string') return [];
    if (part.kind === 'set') return part.assignments.flatMap((assignment) => assigned(wording, page, assignment));
    if (part.kind !== 'if') return [];
    const branches = part.branches.map(({ test, content }) => ({
      test,
      html: asSentences(wording, changesIn(wording, page, content)),
    }));
    return underConditions(wording, page, branches);
  });
}
