// Twine has no endings, only passages that lead nowhere.
import { flatMap } from '../../quick.js';
import { GAP, mapRuns, type Node, onArrival, shows, targetOf } from '../tree.js';
import type { Draft } from './draft.js';
import { throughIncludes } from './includes.js';
import { include } from './pages.js';
import { possibleTexts } from './targets.js';

const ENDING: Node[] = [GAP, { kind: 'ending' }];

/** The pages that some nodes can lead to. */
export function destinations(nodes: readonly Node[], textsOf: (name: string) => string[]): string[] {
  const met = new Set<string>();
  return flatMap(onArrival(nodes), (node) => {
    if (!('to' in node) || node.to.op !== 'variable') return targetOf(node) ?? [];
    return met.has(node.to.name) ? [] : (met.add(node.to.name), textsOf(node.to.name));
  });
}

/** Marks the endings. Gives the pages that would be endings, but for the links of a header or a footer. */
export function markEndings(draft: Draft): string[] {
  const leadsOn = (nodes: readonly Node[]): boolean =>
    throughIncludes(draft, nodes).some(({ kind }) => kind === 'choice' || kind === 'goto');
  const isPart = (names: readonly string[]) => (node: Node) =>
    node.kind === 'include' && names.includes(targetOf(node)!);
  const footer = draft.sidebars.includes(draft.footer!) ? [] : (draft.pages.get(draft.footer!)?.nodes ?? []);
  const hasLink = (nodes: readonly Node[]): boolean =>
    throughIncludes(draft, nodes).some(({ kind }) => kind === 'choice');
  const footerLeadsOn = hasLink(footer.filter((node) => !isPart(draft.sidebars)(node)));

  /** An `{else}` with text and no link, in the one `{if}` that holds all of a page's links, was written as an ending. */
  function withEndedBranches(nodes: Node[]): Node[] {
    const at = nodes.findLastIndex((node) => shows(node) || leadsOn([node]) || node.kind === 'set');
    const last = nodes[at] as Node | undefined;
    if (last?.kind !== 'if' || last.branches.at(-1)?.test || leadsOn(nodes.toSpliced(at, 1))) return nodes;
    const ended = (body: Node[]): Node[] =>
      leadsOn(body) ? withEndedBranches(body) : body.some(shows) ? [...body, ...ENDING] : body;
    return nodes.with(at, mapRuns(last, ended));
  }

  const included = draft.included();
  const textsOf = possibleTexts(draft);
  const ways = draft.allButText().filter(({ kind }) => kind === 'choice' || kind === 'goto');
  const arrivedAt = new Set([draft.start, ...destinations(ways, textsOf)]);
  const unmarked: string[] = [];
  const renamed = new Map<string, string>();
  for (const page of [...draft.pages.values()]) {
    const isIncluded = included.has(page.name);
    if (isIncluded && !arrivedAt.has(page.name)) continue;
    const own = page.nodes.filter((node) => !isPart(draft.headers)(node));
    if (footerLeadsOn || hasLink(page.nodes.filter(isPart(draft.headers)))) {
      if (!leadsOn(own)) unmarked.push(page.name);
    } else if (leadsOn(own)) {
      const ended = (isIncluded ? own : withEndedBranches(own)).values();
      page.nodes = page.nodes.map((node) => (isPart(draft.headers)(node) ? node : ended.next().value!));
    } else if (!isIncluded) page.nodes = [...page.nodes, ...ENDING];
    else {
      // Its ending must not end the pages that include it.
      const { name } = draft.add({ ...page, name: `${page.name} text` });
      renamed.set(page.name, name);
      page.nodes = ENDING;
    }
  }
  if (!renamed.size) return unmarked;
  draft.rewrite((node) =>
    node.kind === 'include' && renamed.has(targetOf(node)!) ? include(renamed.get(targetOf(node)!)!) : node,
  );
  for (const [name, inner] of renamed) draft.pages.get(name)!.nodes = [include(inner), ...ENDING];
  draft.footer = renamed.get(draft.footer!) ?? draft.footer;
  return unmarked;
}
