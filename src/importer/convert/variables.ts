// The variables to declare, with their starting values and bounds.
import { flatMap } from '../../quick.js';
import { argsOf, isComparison, partsOf, type Term, value, valueOf, variablesIn } from '../terms.js';
import { allButText, everyNode, isSpace, type Node, targetOf, termsOf } from '../tree.js';
import type { Draft, DraftPage } from './draft.js';

const isFixed = ({ op }: Term): boolean => op === 'value' || op === 'list';
const namesOn = (nodes: readonly Node[]): string[] =>
  flatMap(nodes, (node) => [...('name' in node ? [node.name] : []), ...flatMap(termsOf(node), variablesIn)]);

/** Moves the values that the story gives its variables before anything else to their declarations. */
export function liftStarts(draft: Draft): void {
  const met = new Set<string>();
  let isOpen = true;
  const lift = (page: DraftPage): void => {
    page.nodes = page.nodes.filter((node) => {
      const isStart =
        isOpen && node.kind === 'set' && node.name[0] === '$' && isFixed(node.value) && !met.has(node.name);
      if (isStart) draft.variables.set(node.name, { start: node.value });
      for (const name of namesOn(allButText([node]))) met.add(name);
      isOpen &&= !everyNode([node]).some(
        (each) => (each.kind === 'include' && targetOf(each) !== draft.startup) || each.kind === 'goto',
      );
      return !isStart;
    });
  };
  const [startup, first] = [draft.startup, draft.start].map((name) => draft.pages.get(name!));
  if (startup) lift(startup);
  if (startup?.nodes.every((node) => isSpace(node) || node.kind === 'comment')) {
    draft.notes = draft.notes.concat(startup.nodes.filter((node) => !isSpace(node)));
    draft.pages.delete(startup.name);
    first!.nodes = first!.nodes.filter(
      (node) => node.kind !== 'if' || !everyNode([node]).some((each) => targetOf(each) === startup.name),
    );
  }
  // The first page's own are starting values too, unless a reader can come back and be given them again.
  const comesBack = (node: Node): boolean =>
    'to' in node && (node.to.op === 'variable' || targetOf(node) === draft.start);
  if (!draft.allButText().some(comesBack)) lift(first!);
}

/** The highest value that matters, for each counter that only goes up and is only compared with numbers. */
function ceilings(nodes: readonly Node[]): Map<string, number> {
  const highest = new Map<string, number>();
  const counters = new Set<string>();
  const meet = (name: string, number: number): unknown => highest.set(name, Math.max(highest.get(name) ?? 0, number));
  const read = (term: Term): void => {
    const [first, second] = argsOf(term);
    if (isComparison(term.op) && first.op === 'variable' && second.op === 'value')
      meet(first.name, Number(second.value) + 1);
    else if (term.op === 'variable') meet(term.name, Infinity);
    else argsOf(term).forEach(read);
  };
  for (const node of nodes) {
    if (node.kind !== 'set') {
      termsOf(node).forEach(read);
      continue;
    }
    const [first, step] = argsOf(node.value);
    if (
      node.value.op === '+' &&
      first.op === 'variable' &&
      first.name === node.name &&
      typeof valueOf(step) === 'number' &&
      Number(valueOf(step)) > 0
    )
      counters.add(node.name);
    else {
      meet(node.name, Number(valueOf(node.value) ?? Infinity));
      read(node.value);
    }
  }
  return new Map([...highest].filter(([name, number]) => counters.has(name) && Number.isFinite(number)));
}

/** A number that is multiplied on every round of a loop would soon pass the limit on integers. */
const BOUND = 10_000_000;

export function declareVariables(draft: Draft, unset: (name: string) => Term): void {
  const nodes = draft.allButText();
  const { variables } = draft;
  for (const node of nodes)
    if (node.kind === 'ask' && node.start && !valueOf(variables.get(node.name)?.start))
      variables.set(node.name, { start: value(node.start) });
  for (const name of namesOn(nodes)) if (!variables.has(name)) variables.set(name, { start: unset(name) });
  for (const [name, max] of ceilings(nodes)) {
    const declared = variables.get(name)!;
    declared.max = Math.max(max, Number(valueOf(declared.start)));
  }
  for (const node of nodes) {
    if (node.kind !== 'set') continue;
    const [names, declared] = [variablesIn(node.value), variables.get(node.name)!];
    const own = names.filter((name) => name === node.name).length;
    const start = valueOf(declared.start);
    if (typeof start !== 'number' || own < (partsOf(node.value).some(({ op }) => op === '*') ? 1 : 2)) continue;
    declared.max = Math.max(BOUND, Math.abs(start));
    declared.min = -declared.max;
  }
}
