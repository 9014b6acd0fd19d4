// In Twine a variable that is not set yet is not false. Where a reader can meet that difference, a flag keeps it.
import { call, mapTerm, partsOf, type Term, value, variable } from '../terms.js';
import { everyNode, mapTerms, set, targetOf, termsOf } from '../tree.js';
import type { Draft } from './draft.js';

const flagOf = (name: string): string => `${name} is set`;

interface Survey {
  readonly sets: ReadonlySet<string>;
  /** The variables that the page tests before it is sure to have set them. */
  readonly tests: ReadonlySet<string>;
  readonly next: readonly string[];
}

export function flagUnset(draft: Draft, unsetIsZero: boolean): void {
  /** The variable, if the term would tell its being unset from its being false, 0 or empty. */
  function tested(term: Term): string | undefined {
    const [first, second] = 'args' in term ? term.args : [];
    if (first?.op !== 'variable' || first.name[0] !== '$') return undefined;
    const isEmpty = /^[=!]=$/.test(term.op) && second.op === 'value' && !second.value;
    return term.op === 'defined' || (isEmpty && !(unsetIsZero && second.value === 0)) ? first.name : undefined;
  }

  if (!draft.allButText().some((node) => termsOf(node).some((term) => partsOf(term).some(tested)))) return;
  const surveys = new Map<string, Survey>();
  for (const { name, nodes } of draft.pages.values()) {
    const [sets, tests] = [new Set<string>(), new Set<string>()];
    for (const node of nodes) {
      for (const each of everyNode([node]).flatMap(termsOf).flatMap(partsOf).map(tested))
        if (each && !sets.has(each)) tests.add(each);
      if (node.kind === 'set' || node.kind === 'ask') sets.add(node.name);
    }
    surveys.set(name, { sets, tests, next: everyNode(nodes).flatMap((node) => targetOf(node) ?? []) });
  }

  function isMetUnset(name: string): boolean {
    if ([draft.startup, ...draft.headers].some((page) => surveys.get(page!)?.sets.has(name))) return false;
    const reached = new Set([draft.start, draft.footer]);
    for (const page of reached) {
      const survey = surveys.get(page!);
      if (survey?.tests.has(name)) return true;
      const isSet =
        survey?.sets.has(name) || survey?.next.some((each) => included.has(each) && surveys.get(each)?.sets.has(name));
      if (survey && !isSet) for (const each of survey.next) reached.add(each);
    }
    return false;
  }

  const included = draft.included();
  const flagged = new Set([...new Set([...surveys.values()].flatMap(({ tests }) => [...tests]))].filter(isMetUnset));
  const withFlag = (term: Term): Term => {
    const name = tested(term);
    if (!name || !flagged.has(name)) return term;
    const flag = variable(flagOf(name));
    return term.op === 'defined'
      ? flag
      : term.op === '=='
        ? call('and', flag, term)
        : call('or', call('not', flag), term);
  };
  if (!flagged.size) return;
  draft.rewrite((node) => {
    const changed = mapTerms(node, (term) => mapTerm(term, withFlag));
    if (node.kind !== 'set' || !flagged.has(node.name)) return changed;
    return [changed, set(flagOf(node.name), value(node.value.op !== 'unset'))];
  });
}
