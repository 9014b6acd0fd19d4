// A passage, in one form for every story format: a run of text, line ends and logic.
import { amended, flatMap } from '../quick.js';
import type { Reason } from './reasons.js';
import { argsOf, type Term, textOf, variablesIn } from './terms.js';

export type Style = 'emphasis' | 'strong' | 'strike';
export type Role = 'heading' | 'bullet' | 'number' | 'quote';

export interface Branch {
  readonly test?: Term;
  readonly body: Node[];
  readonly source: string;
}

/** `source` is what the author wrote, for the comment that stands in for a node that cannot be carried over. */
export type Node =
  | { readonly kind: 'text' | 'code'; readonly text: string }
  /** A `gap` ends a paragraph. */
  | { readonly kind: 'break' | 'gap' | 'rule' | 'ending' }
  /** Starts a line, and says what it is. */
  | { readonly kind: 'mark'; readonly role: Role; readonly level: number }
  | { readonly kind: 'style'; readonly style: Style; readonly body: Node[] }
  /** Or a sound or a film, which Markdown writes alike. */
  | { readonly kind: 'image'; readonly file: string; readonly alt: string; readonly source: string }
  | { readonly kind: 'web'; readonly label: Node[]; readonly url: string }
  | { readonly kind: 'print'; readonly value: Term; readonly source: string }
  | { readonly kind: 'set'; readonly name: string; readonly value: Term; readonly source: string }
  | { readonly kind: 'ask'; readonly name: string; readonly prompt: string; readonly start?: string }
  | { readonly kind: 'if'; readonly branches: Branch[] }
  | { readonly kind: 'include'; readonly to: Term; readonly source: string }
  /** A `late` one lets the rest of its passage run first. One that `waits` lets the reader see the text above it. */
  | {
      readonly kind: 'goto';
      readonly to: Term;
      readonly source: string;
      readonly late?: boolean;
      readonly waits?: boolean;
    }
  /** Any link of Twine's: its body runs when it is clicked. It becomes a `choice` or a `reveal`. */
  | {
      readonly kind: 'click';
      readonly label: Node[];
      readonly body: Node[];
      readonly once?: boolean;
      /** The words, or the `?hook`, that it has yet to be moved to. */
      readonly on?: string;
    }
  /** Named text in Harlowe, until its passage has been read. */
  | { readonly kind: 'hook'; readonly name: string; readonly body: Node[] }
  | {
      readonly kind: 'choice';
      readonly label: Node[];
      readonly to: Term;
      readonly body: Node[];
      readonly once?: boolean;
    }
  | { readonly kind: 'reveal'; readonly label: Node[]; readonly body: Node[] }
  /** Shown below the line in which it stands. */
  | { readonly kind: 'aside'; readonly body: Node[] }
  /** It becomes an `image` if its file is found. One that is `defined` only gives a name to a file. */
  | {
      readonly kind: 'sound';
      readonly name: string;
      readonly file?: string;
      readonly defined?: boolean;
      readonly source: string;
    }
  /** The author's own, or with a `reason` what was left behind. */
  | { readonly kind: 'comment'; readonly text: string; readonly reason?: Reason };

export type NodeOf<Kind extends Node['kind']> = Node & { readonly kind: Kind };

export const BREAK: Node = { kind: 'break' };
export const GAP: Node = { kind: 'gap' };
export const RULE: Node = { kind: 'rule' };
export const text = (text: string): Node => ({ kind: 'text', text });
export const mark = (role: Role, level = 1): Node => ({ kind: 'mark', role, level });
export const left = (reason: Reason, source: string): Node => ({ kind: 'comment', text: source, reason });
export const unseen = (words: string): Node => left('unseen', `never shown: ${words}`);
export const set = (name: string, value: Term, source = ''): Node => ({ kind: 'set', name, value, source });
export const goto = (to: Term, source = ''): Node => ({ kind: 'goto', to, source });
export const click = (label: Node[], body: Node[], once = false): Node => ({ kind: 'click', label, body, once });

export function when(test: Term, body: Node[], otherwise: Node[] = [], source = ''): Node {
  return { kind: 'if', branches: [{ test, body, source }, ...(otherwise.length ? [{ body: otherwise, source }] : [])] };
}

/** Most nodes are these, and their kind is quicker to test than their keys. */
const hasRuns = ({ kind }: Node): boolean => kind !== 'text' && kind !== 'break' && kind !== 'gap';

/** The old run if the new one holds the same, so that a pass copies only what it changes. */
export function unlessSame(old: readonly Node[], made: readonly Node[]): Node[] {
  let isSame = old.length === made.length;
  for (let i = 0; isSame && old !== made && i < old.length; i++) isSame = old[i] === made[i];
  return (isSame ? old : made) as Node[];
}

/** The node with each run of nodes within it changed. */
export function mapRuns(node: Node, change: (nodes: Node[]) => Node[]): Node {
  if (node.kind === 'if') {
    const branches = node.branches.map(({ test, body, source }) => ({ test, body: change(body), source }));
    return branches.every(({ body }, i) => body === node.branches[i].body) ? node : { kind: 'if', branches };
  }
  if (!hasRuns(node)) return node;
  const label = 'label' in node ? change(node.label) : undefined;
  const body = 'body' in node ? change(node.body) : undefined;
  const labelled = 'label' in node && label !== node.label ? amended(node, { label }) : node;
  return 'body' in node && body !== node.body ? amended(labelled, { body }) : labelled;
}

/** Replaces nodes from the inside out. */
export function rewrite(nodes: readonly Node[], change: (node: Node) => Node | Node[]): Node[] {
  const one = (node: Node): Node | Node[] => change(mapRuns(node, all));
  const all = (run: readonly Node[]): Node[] => unlessSame(run, flatMap(run, one));
  return all(nodes);
}

const waitsForReader = ({ kind }: Node): boolean => kind === 'click' || kind === 'choice';

/** The same, but not within a link. */
export const rewriteArrival = (nodes: readonly Node[], change: (node: Node) => Node | Node[]): Node[] =>
  flatMap(nodes, (node) => change(waitsForReader(node) ? node : mapRuns(node, (run) => rewriteArrival(run, change))));

function gather(nodes: readonly Node[], intoLinks: boolean, found: Node[], withText = true): Node[] {
  for (const node of nodes) {
    if (withText || (hasRuns(node) && node.kind !== 'style')) found.push(node);
    if (!hasRuns(node)) continue;
    if (node.kind === 'if') for (const { body } of node.branches) gather(body, intoLinks, found, withText);
    else if ('label' in node) gather(node.label, intoLinks, found, withText);
    if ('body' in node && (intoLinks || !waitsForReader(node))) gather(node.body, intoLinks, found, withText);
  }
  return found;
}
export const everyNode = (nodes: readonly Node[]): Node[] => gather(nodes, true, []);
export const allButText = (nodes: readonly Node[], found: Node[] = []): Node[] => gather(nodes, true, found, false);
/** Every node but those that run only when a link is taken. */
export const onArrival = (nodes: readonly Node[]): Node[] => gather(nodes, false, []);

export function termsOf(node: Node): Term[] {
  if (!hasRuns(node)) return [];
  if (node.kind === 'if') return flatMap(node.branches, ({ test }) => test ?? []);
  return 'value' in node ? [node.value] : 'to' in node ? [node.to] : [];
}

export function mapTerms(node: Node, change: (term: Term) => Term): Node {
  if (node.kind === 'if')
    return {
      kind: 'if',
      branches: node.branches.map(({ test, body, source }) => ({ test: test && change(test), body, source })),
    };
  if ('value' in node) return amended(node, { value: change(node.value) });
  return 'to' in node ? amended(node, { to: change(node.to) }) : node;
}

export const readsOf = (nodes: readonly Node[]): string[] => flatMap(flatMap(onArrival(nodes), termsOf), variablesIn);
export const writesOf = (nodes: readonly Node[]): string[] =>
  flatMap(onArrival(nodes), (node) => (node.kind === 'set' ? node.name : []));

/** The name of the page that a node leads to or includes, if that is fixed. */
export const targetOf = (node: Node): string | undefined => ('to' in node ? textOf(node.to) : undefined);

export const isSpace = (node: Node): boolean =>
  node.kind === 'break' || node.kind === 'gap' || (node.kind === 'text' && !node.text.trim());

const UNSEEN = new Set<Node['kind']>(['set', 'goto', 'comment', 'mark', 'ending']);

/** Whether a reader may see anything of the node. */
export function shows(node: Node): boolean {
  if (node.kind === 'if') return node.branches.some(({ body }) => body.some(shows));
  if (node.kind === 'style' || node.kind === 'aside') return node.body.some(shows);
  return !isSpace(node) && !UNSEEN.has(node.kind);
}

/** The fixed words of some nodes, on one line. */
export function wordsOf(nodes: readonly Node[]): string {
  const words = onArrival(nodes).map((node) => {
    if (node.kind === 'text' || node.kind === 'code') return node.text;
    if (node.kind === 'print') return textOf(argsOf(node.value).at(0)) ?? '…';
    return node.kind === 'image' ? node.alt : isSpace(node) ? ' ' : '';
  });
  return words.join('').replace(/\s+/g, ' ').trim();
}

/** An expression or an assignment with a map in it, as one assignment for each field. */
export function assignments(name: string, value: Term, source: string): Node[] {
  const args = argsOf(value);
  const keys = args.filter((_, i) => i % 2 === 0).map(textOf);
  if (value.op !== 'map' || args.length % 2 || keys.includes(undefined)) return [set(name, value, source)];
  return keys.flatMap((key, i) => assignments(`${name}.${key}`, args[2 * i + 1], source));
}

/** What some nodes do, without what they show. */
export const effectsIn = (nodes: readonly Node[]): Node[] =>
  rewriteArrival(nodes, (node) => {
    if (node.kind === 'style' || node.kind === 'aside') return node.body;
    return /^(set|ask|if|include|goto|comment|sound)$/.test(node.kind) ? node : [];
  });

const WORDS = new Set<Node['kind']>(['text', 'code', 'image', 'web', 'print']);

/** Whether the node can stand among the words of a line. A choice with effects needs a list item. */
export function isInline(node: Node): boolean {
  if (node.kind === 'if') return node.branches.every(({ body }) => body.every(isInline));
  if (node.kind === 'style') return node.body.every(isInline);
  if (node.kind === 'choice') return !node.body.length && !node.once;
  if (node.kind === 'comment') return !node.text.includes('\n');
  return WORDS.has(node.kind);
}
