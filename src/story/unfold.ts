import { type Choice, type Element, isBlank, isProse, type Part, type Prose, type PuzzlePart } from './parts.js';
import type { Scene } from '../runtime/run.js';
import { footerOf, pageOf, type Story } from './story.js';

export interface ShownChoice {
  readonly kind: 'choice';
  /** From 1. Its offer is `scene.offers[number - 1]`. */
  readonly number: number;
  readonly label: Shown;
}

/** What the reader sees: a page's parts with the logic played out. Fixed elements are the page's own, not copies. */
export type Shown = Prose | PuzzlePart | ShownChoice | Element<Shown>;

export interface Unfolded {
  readonly content: readonly Shown[];
  /** What the story's footer shows under it. */
  readonly footer: readonly Shown[];
}

export const isMenu = (shown: Shown | undefined): shown is Element<Shown> =>
  typeof shown === 'object' && shown.kind === 'element' && shown.role === 'menu';

/** A spread gives its copy another shape in V8, which slows all that walks the tree. The common roles need none. */
function withChildren(part: Element, children: readonly Shown[]): Element<Shown> {
  const { kind, role, fixed, at } = part;
  return role === 'menu' || role === 'item' || role === 'paragraph'
    ? { kind, role, children, fixed, at }
    : { ...part, children };
}

class Unfolder {
  private decisions = 0;
  private choices = 0;
  private ended = false;

  constructor(
    private readonly story: Story,
    private readonly scene: Scene,
  ) {}

  all(parts: readonly Part[], into: Shown[] = []): Shown[] {
    for (const part of parts) if (!this.ended) this.add(part, into);
    return into;
  }

  private add(part: Part, into: Shown[]): void {
    if (isProse(part) || part.kind === 'puzzle') into.push(part);
    else if (part.kind === 'element') this.addElement(part, into);
    else if (part.kind === 'choice') into.push(this.choice(part));
    else if (part.kind === 'print') into.push(String(this.scene.decisions[this.decisions++]));
    else if (part.kind === 'include') this.all(pageOf(this.story, part.target).body.content, into);
    else if (part.kind === 'end') this.ended = true;
    else if (part.kind === 'if') {
      const taken = this.scene.decisions[this.decisions++] as number;
      if (taken >= 0) this.all(part.branches[taken].content, into);
    }
  }

  private choice(choice: Choice): Shown {
    const number = ++this.choices;
    const label = typeof choice.label === 'string' ? choice.label : (this.all([choice.label])[0] ?? '');
    return this.scene.ending ? label : { kind: 'choice', number, label };
  }

  private addElement(part: Element, into: Shown[]): void {
    const children = this.all(part.children);
    if (part.role === 'menu' && this.scene.ending) return;
    if (children.every(isBlank) && part.role !== 'cell') return;
    const last = into.at(-1);
    // Menus that only an `{if}` or an include keeps apart are one menu to the reader.
    if (part.role === 'menu' && isMenu(last)) for (const child of children) (last.children as Shown[]).push(child);
    else into.push(withChildren(part, children));
  }
}

/** Lays a scene's decisions over its page's prose. */
export function unfold(story: Story, scene: Scene): Unfolded {
  const unfolder = new Unfolder(story, scene);
  const content = unfolder.all(scene.page.body.content);
  return { content, footer: unfolder.all(footerOf(story, scene.page)?.body.content ?? []) };
}
