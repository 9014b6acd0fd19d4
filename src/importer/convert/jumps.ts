// Twine leaves a passage at a jump before the reader sees any of it. turnto does so only if no text came first.
import { variablesIn } from '../terms.js';
import {
  effectsIn,
  GAP,
  left,
  type Node,
  onArrival,
  shows,
  targetOf,
  termsOf,
  text,
  unseen,
  wordsOf,
} from '../tree.js';
import { type Draft, postorder } from './draft.js';
import { throughIncludes } from './includes.js';

/** Whether every way through the nodes meets a jump. */
export const alwaysLeaves = (nodes: readonly Node[]): boolean =>
  nodes.some(
    (node) =>
      node.kind === 'goto' ||
      (node.kind === 'if' && !node.branches.at(-1)?.test && node.branches.every(({ body }) => alwaysLeaves(body))),
  );

/** Makes a jump the last of its run, and the text beside it a comment. */
export function dropUnseen(draft: Draft): void {
  const matters = (node: Node): boolean =>
    node.kind !== 'include' || throughIncludes(draft, [node]).some(({ kind }) => kind === 'set' || kind === 'goto');
  draft.rewriteRuns((nodes) => {
    const at = nodes.findIndex(({ kind }) => kind === 'goto');
    const jump = nodes[at];
    if (jump?.kind !== 'goto') return nodes;
    const after = effectsIn(nodes.slice(at + 1)).filter(({ kind }) =>
      jump.late ? kind !== 'goto' : kind === 'comment',
    );
    const words =
      wordsOf(nodes) ||
      onArrival(nodes)
        .flatMap((node) => (node.kind === 'image' ? node.source : []))
        .join(' ');
    const effects = [...effectsIn(nodes.slice(0, at)), ...after].filter(matters);
    return [...effects, ...(words ? [unseen(words)] : []), jump];
  });
}

/** Moves a page's jumps, with the assignments that lead up to them, above its text, where that changes no value. */
export function hoistJumps(draft: Draft): void {
  if (!draft.every('goto').length) return;
  const look = (node: Node): { reads: string[]; writes: string[]; jumps: boolean } => {
    const all = throughIncludes(draft, [node]);
    const writes = all.flatMap((each) => ('name' in each ? each.name : []));
    return { reads: all.flatMap(termsOf).flatMap(variablesIn), writes, jumps: all.some(({ kind }) => kind === 'goto') };
  };
  const isQuiet = (node: Node): boolean =>
    /^(set|goto|if|include)$/.test(node.kind) &&
    !throughIncludes(draft, [node]).some((each) =>
      each.kind === 'goto' ? each.waits : !/^(if|style|aside)$/.test(each.kind) && shows(each),
    );
  for (const page of draft.pages.values()) {
    const last = page.nodes.findLastIndex((node) => isQuiet(node) && look(node).jumps);
    const [above, below]: Node[][] = [[], []];
    const [read, written] = [new Set<string>(), new Set<string>()];
    let jumpedBelow = false;
    for (const node of page.nodes.slice(0, last + 1)) {
      const { reads, writes, jumps } = look(node);
      const clashes = writes.some((name) => read.has(name)) || [...reads, ...writes].some((name) => written.has(name));
      const skips = jumps ? jumpedBelow || written.size > 0 : jumpedBelow;
      if ((isQuiet(node) && !clashes && !skips) || !(below.length || shows(node))) above.push(node);
      else {
        below.push(node);
        for (const name of reads) read.add(name);
        for (const name of writes) written.add(name);
        jumpedBelow ||= jumps;
      }
    }
    if (last >= 0) page.nodes = [...above, GAP, ...below, ...page.nodes.slice(last + 1)];
  }
}

/** Adds the jumps that may be met before any text to `found`, and says whether text is sure to be shown. */
function silentJumps(draft: Draft, nodes: readonly Node[], found: Node[]): boolean {
  return nodes.some((node) => {
    if (node.kind === 'goto') return found.push(node);
    if (node.kind === 'include') return silentJumps(draft, draft.pages.get(targetOf(node)!)?.nodes ?? [], found);
    if (node.kind === 'style' || node.kind === 'aside') return silentJumps(draft, node.body, found);
    if (node.kind !== 'if') return node.kind === 'text' && shows(node);
    return (
      node.branches.map(({ body }) => silentJumps(draft, body, found)).every(Boolean) && !node.branches.at(-1)?.test
    );
  });
}

/** A circle of silent pages is an error, so one jump of each shows something first. */
export function breakCircles(draft: Draft): void {
  const footer = draft.pages.get(draft.footer!)?.nodes ?? [];
  const jumps = new Map<string, Node[]>();
  for (const { name, nodes } of draft.pages.values()) {
    const [own, below]: Node[][] = [[], []];
    if (!silentJumps(draft, nodes, own)) silentJumps(draft, footer, below);
    jumps.set(name, [...own, ...below.filter((jump) => targetOf(jump) !== name)]);
  }
  const closing = new Set<Node>();
  postorder(
    jumps.keys(),
    (name) => (jumps.get(name) ?? []).map((jump) => targetOf(jump)!),
    (from, to) => jumps.get(from)!.forEach((jump) => targetOf(jump) === to && closing.add(jump)),
  );
  if (closing.size)
    draft.rewrite((node) =>
      node.kind === 'goto' && closing.has(node)
        ? [left('circle', node.source || 'a jump'), GAP, text('…'), GAP, node]
        : node,
    );
}
