// Links, jumps and includes that lead where a variable says.
import { allOf, argsOf, call, type Term, textOf, value } from '../terms.js';
import { type Branch, left, type Node, when } from '../tree.js';
import type { Draft } from './draft.js';

/** The texts that each variable can hold. */
export function possibleTexts(draft: Draft): (name: string) => string[] {
  const given = new Map<string, Term[]>();
  const give = (name: string, term: Term): void => {
    const terms = given.get(name) ?? [];
    given.set(name, terms);
    terms.push(...(term.op === 'either' ? argsOf(term) : [term]));
  };
  for (const [name, { start }] of draft.variables) give(name, start);
  for (const node of draft.allButText()) if (node.kind === 'set') give(node.name, node.value);
  const found = new Map<string, string[]>();
  return (name) => {
    if (found.has(name)) return found.get(name)!;
    const names = new Set([name]);
    const texts = new Set<string>();
    for (const each of names) {
      if (!draft.variables.has(each)) texts.add('');
      for (const term of given.get(each) ?? []) {
        if (term.op === 'variable') names.add(term.name);
        else if (term.op === 'either') for (const arg of term.args) texts.add(textOf(arg) ?? '');
        else texts.add(textOf(term) ?? '');
      }
    }
    return found.set(name, [...texts]).get(name)!;
  };
}

/** `{goto}` and `{include}` name their pages, so there is one for each page that the variable can name. */
export function spreadTargets(draft: Draft, kind: 'goto' | 'include'): void {
  if (!draft.every(kind).some(({ to }) => to.op === 'variable')) return;
  const textsOf = possibleTexts(draft);
  const spread = (nodes: readonly Node[]): Node[] =>
    nodes.flatMap((node, i) => {
      if (node.kind !== kind || node.to.op !== 'variable') return node;
      const { to, source } = node;
      const before = nodes[i - 1];
      const isDrawn = before?.kind === 'set' && before.name === to.name && before.value.op === 'either';
      const texts = isDrawn ? [...new Set(argsOf(before.value).map(textOf))] : [undefined];
      const all = texts.includes(undefined) ? textsOf(to.name) : (texts as string[]);
      const names = all.filter((name) => draft.pages.has(name));
      const branches = names.map((name, j): Branch => {
        const isLast = j > 0 && j === all.length - 1;
        return { test: isLast ? undefined : call('==', to, value(name)), body: [{ ...node, to: value(name) }], source };
      });
      return branches.length ? { kind: 'if', branches } : left('value', source);
    });
  draft.rewriteRuns(spread);
}

/** `#{variable}` must name a page, so a choice is hidden, or written out, for any value that would not. */
export function guardTargets(draft: Draft, isFoundByName: (name: string) => boolean): void {
  if (!draft.every('choice').some(({ to }) => to.op === 'variable')) return;
  const textsOf = possibleTexts(draft);
  const unfound = new Map<string, string[]>();
  draft.rewrite((node) => {
    if (node.kind !== 'choice' || node.to.op !== 'variable') return node;
    const { to } = node;
    const all = textsOf(to.name);
    const others = unfound.get(to.name) ?? all.filter((name) => !isFoundByName(name));
    unfound.set(to.name, others);
    const named = others
      .filter((name) => draft.pages.has(name))
      .map((name) => when(call('==', to, value(name)), [{ ...node, to: value(name) }]));
    if (!others.length) return node;
    if (others.length < all.length)
      return [...named, when(allOf(others.map((name) => call('!=', to, value(name)))), [node])];
    return named.length ? named : [...node.label, left('value', `a link to ${to.name}`)];
  });
}
