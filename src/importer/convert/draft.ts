// The story while it is being turned from Twine's ways to turnto's.
import { flatMap } from '../../quick.js';
import type { Term } from '../terms.js';
import { allButText, mapRuns, type Node, type NodeOf, rewrite, targetOf, unlessSame } from '../tree.js';

export interface DraftPage {
  readonly name: string;
  readonly tags: readonly string[];
  /** Replaced, and never changed in place: that is how the draft knows of a change. */
  nodes: readonly Node[];
  /** Colours, fonts or layout were dropped from it. */
  readonly styled?: boolean;
  /** The headers were put above it. */
  framed?: boolean;
}

export interface Declaration {
  start: Term;
  min?: number;
  max?: number;
}

export class Draft {
  readonly pages = new Map<string, DraftPage>();
  readonly variables = new Map<string, Declaration>();
  /** Comments that belong to no page. */
  notes: Node[] = [];
  start = '';
  author?: string;
  blurb?: string;
  /** The names of the pages that run before the story, above every page and below every page. */
  startup?: string;
  headers: string[] = [];
  footer?: string;
  /** Pages that stood beside the story. Their links are no way on. */
  sidebars: string[] = [];
  private gathered: { from: readonly (readonly Node[])[]; nodes: readonly Node[] } = { from: [], nodes: [] };

  /** Adds a page, under another name if its own is taken. */
  add(page: DraftPage): DraftPage {
    let { name } = page;
    for (let n = this.pages.has(`${name} 2`) ? this.pages.size : 2; this.pages.has(name); n++)
      name = `${page.name} ${n}`;
    const added = { ...page, name };
    this.pages.set(name, added);
    return added;
  }

  rewrite(change: (node: Node, page: DraftPage) => Node | Node[]): void {
    for (const page of this.pages.values()) page.nodes = rewrite(page.nodes, (node) => change(node, page));
  }

  /** Replaces each run of nodes, from the inside out. */
  rewriteRuns(change: (nodes: Node[]) => Node[]): void {
    const one = (node: Node): Node => mapRuns(node, deep);
    const deep = (nodes: readonly Node[]): Node[] => unlessSame(nodes, change(flatMap(nodes, one)));
    for (const page of this.pages.values()) page.nodes = deep(page.nodes);
  }

  /** Most passes look for something that a story does not have, and change nothing. */
  allButText(): readonly Node[] {
    const from = [...this.pages.values()].map(({ nodes }) => nodes);
    if (from.length !== this.gathered.from.length || from.some((nodes, i) => nodes !== this.gathered.from[i])) {
      const found: Node[] = [];
      for (const nodes of from) allButText(nodes, found);
      this.gathered = { from, nodes: found };
    }
    return this.gathered.nodes;
  }

  every = <Kind extends Node['kind']>(kind: Kind): NodeOf<Kind>[] =>
    this.allButText().filter((node): node is NodeOf<Kind> => node.kind === kind);

  /** The pages that run within others, and so cannot know which page the reader is on. */
  included(): Set<string> {
    const names = this.every('include').flatMap((node) => targetOf(node) ?? []);
    return new Set(this.footer === undefined ? names : [...names, this.footer]);
  }
}

/** Visits each name after all that it leads to, without recursion. `circle` is told of each step that closes one. */
export function postorder(
  roots: Iterable<string>,
  next: (name: string) => readonly string[],
  circle?: (from: string, to: string) => void,
): string[] {
  const order: string[] = [];
  const isDone = new Map<string, boolean>();
  const path: { name: string; rest: Iterator<string, undefined> }[] = [];
  const enter = (name: string): void => {
    isDone.set(name, false);
    path.push({ name, rest: next(name).values() });
  };
  for (const root of roots) {
    if (!isDone.has(root)) enter(root);
    for (let top; (top = path.at(-1));) {
      const { value: name } = top.rest.next();
      if (name === undefined) {
        isDone.set(top.name, true);
        order.push(path.pop()!.name);
      } else if (!isDone.has(name)) enter(name);
      else if (!isDone.get(name)) circle?.(top.name, name);
    }
  }
  return order;
}
