// Passages that run within others.
import { flatMap } from '../../quick.js';
import { Fault } from '../../diagnostics/fault.js';
import { quote } from '../../diagnostics/wording.js';
import { LIMITS } from '../../story/limits.js';
import { everyNode, isInline, isSpace, left, type Node, onArrival, shows, targetOf } from '../tree.js';
import { type Draft, postorder } from './draft.js';

const includesIn = (nodes: readonly Node[]): string[] =>
  everyNode(nodes).flatMap((node) => (node.kind === 'include' ? (targetOf(node) ?? []) : []));

/** Leaves out each include that names no page or closes a circle. */
export function checkIncludes(draft: Draft): void {
  if (!draft.every('include').length) return;
  const { pages } = draft;
  const circles = new Set<string>();
  const next = (name: string): string[] => includesIn(pages.get(name)?.nodes ?? []);
  const order = postorder([draft.start, ...pages.keys()], next, (from, to) => circles.add(`${from}\n${to}`));
  draft.rewrite((node, { name }) => {
    const target = node.kind === 'include' && targetOf(node)!;
    if (node.kind !== 'include' || (pages.has(target as string) && !circles.has(`${name}\n${target}`))) return node;
    return left('include', node.source);
  });
  const sizes = new Map<string, { nodes: number; depth: number }>();
  for (const name of order) {
    const inner = next(name).map((each) => sizes.get(each)!);
    const nodes = inner.reduce((sum, each) => sum + each.nodes, everyNode(pages.get(name)?.nodes ?? []).length);
    const depth = inner.reduce((most, each) => Math.max(most, each.depth + 1), 0);
    sizes.set(name, { nodes, depth });
    if (nodes > LIMITS.markdownPage / 4 || depth > LIMITS.nesting / 4)
      throw new Fault(
        `The passage ${quote(name)}, with all that it includes, is past the limit of a page. Split it in Twine.`,
      );
  }
}

/** The nodes that run on arrival, with those of every page that they include. */
export const throughIncludes = (draft: Draft, nodes: readonly Node[]): Node[] =>
  flatMap(onArrival(nodes), (node) =>
    node.kind === 'include' ? throughIncludes(draft, draft.pages.get(targetOf(node)!)?.nodes ?? []) : node,
  );

/** An `{include}` needs a line to itself, so a few words that are included within a sentence are written out there. */
export function inlinePhrases(draft: Draft): void {
  const phrases = new Map<string, Node[]>();
  for (const name of draft.included()) {
    const { nodes = [] } = draft.pages.get(name) ?? {};
    const phrase = nodes.slice(
      nodes.findIndex((node) => !isSpace(node)),
      nodes.findLastIndex((node) => !isSpace(node)) + 1,
    );
    if (phrase.length && phrase.every(isInline)) phrases.set(name, phrase);
  }
  if (!phrases.size) return;
  const inlined = new Set<string>();
  const hasWords = (nodes: readonly Node[], from: number, step: number): boolean => {
    for (let i = from + step; nodes[i] && !/^(break|gap)$/.test(nodes[i].kind); i += step)
      if (shows(nodes[i])) return true;
    return false;
  };
  draft.rewriteRuns((nodes) =>
    nodes.flatMap((node, i) => {
      const phrase = node.kind === 'include' && phrases.get(targetOf(node)!);
      if (!phrase || !(hasWords(nodes, i, -1) || hasWords(nodes, i, 1))) return node;
      inlined.add(targetOf(node)!);
      return phrase;
    }),
  );
  for (const node of draft.allButText()) inlined.delete(targetOf(node)!);
  for (const name of inlined) if (name !== draft.start && name !== draft.footer) draft.pages.delete(name);
}
