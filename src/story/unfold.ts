import {
  type Choice,
  type Element,
  isBlank,
  isEffect,
  isProse,
  type Part,
  type Prose,
  type PuzzlePart,
} from './parts.js';
import { amended } from '../quick.js';
import { footerOf, type Page, pageOf, type Scene, type Story } from './story.js';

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

/** The common roles have no details to copy. */
function withChildren(part: Element, children: readonly Shown[]): Element<Shown> {
  const { kind, role, fixed, at } = part;
  return role === 'menu' || role === 'paragraph' || (role === 'item' && !('number' in part))
    ? { kind, role, children, fixed, at }
    : amended(part as Element<never>, { children });
}

class Unfolder {
  private decisions = 0;
  private choices = 0;
  private ended = false;
  /** An ending, a `{goto}` or a roll that is yet to be made leaves the choices above it as plain words. */
  private readonly dropsChoices: boolean;

  constructor(
    private readonly story: Story,
    private readonly scene: Scene,
    private readonly until?: Scene['firstDraw'],
    private readonly typed?: ReadonlyMap<string, string>,
  ) {
    this.dropsChoices = scene.isStopped || until !== undefined;
  }

  both(): Unfolded {
    const { page } = this.scene;
    const footer = footerOf(this.story, page);
    const content = this.all(page.body.content, page);
    return { content, footer: footer ? this.all(footer.body.content, footer) : [] };
  }

  private all(parts: readonly Part[], owner: Page, into: Shown[] = []): Shown[] {
    for (const part of parts) {
      this.ended ||= this.until?.owner === owner && placesOf(part).includes(this.until.at);
      if (!this.ended) this.add(part, owner, into);
    }
    return into;
  }

  private add(part: Part, owner: Page, into: Shown[]): void {
    if (isProse(part)) return void into.push(part);
    switch (part.kind) {
      case 'puzzle':
        return this.until ? undefined : void into.push(part);
      case 'element':
        return this.addElement(part, owner, into);
      case 'choice':
        return void into.push(this.choice(part, owner));
      case 'print': {
        const printed = String(this.decide());
        return void into.push((part.value.kind === 'variable' && this.typed?.get(part.value.name)) || printed);
      }
      case 'include': {
        const included = pageOf(this.story, part.target);
        return void this.all(included.body.content, included, into);
      }
      case 'if': {
        const taken = isEffect(part) ? -1 : (this.decide() as number);
        return taken < 0 ? undefined : void this.all(part.branches[taken].content, owner, into);
      }
      case 'goto':
        this.ended = this.decide() === true;
        return;
      case 'end':
        this.ended = true;
        return;
      case 'set':
      case 'expect':
        return;
      default:
        part satisfies never;
    }
  }

  private decide(): Scene['decisions'][number] {
    return this.scene.decisions[this.decisions++];
  }

  private choice(choice: Choice, owner: Page): Shown {
    const number = ++this.choices;
    const label = typeof choice.label === 'string' ? choice.label : (this.all([choice.label], owner)[0] ?? '');
    return this.dropsChoices ? label : { kind: 'choice', number, label };
  }

  private addElement(part: Element, owner: Page, into: Shown[]): void {
    const children = this.all(part.children, owner);
    if (part.role === 'menu' && this.dropsChoices) return;
    if (children.every(isBlank) && part.role !== 'cell' && part.role !== 'ask') return;
    const last = into.at(-1);
    // Menus that only an `{if}` or an include keeps apart are one menu to the reader.
    if (part.role === 'menu' && isMenu(last)) for (const child of children) (last.children as Shown[]).push(child);
    else into.push(withChildren(part, children));
  }
}

/** Where a part may draw. */
function placesOf(part: Part): number[] {
  if (typeof part === 'string') return [];
  if (part.kind === 'if') return part.branches.map(({ at }) => at);
  return part.kind === 'set' || part.kind === 'choice' ? [part.at] : [];
}

/** Lays a scene's decisions over its page's prose. What the reader has `typed` there is printed for its variables. */
export function unfold(story: Story, scene: Scene, typed?: ReadonlyMap<string, string>): Unfolded {
  const { content, footer } = new Unfolder(story, scene, undefined, typed).both();
  if (!scene.isStopped || scene.ending) return { content, footer };
  const choice: ShownChoice = { kind: 'choice', number: 1, label: story.settings.strings.continue };
  const menu: Shown = { kind: 'element', role: 'menu', children: [choice], fixed: false, at: 0 };
  return footer.length ? { content, footer: [...footer, menu] } : { content: [...content, menu], footer };
}

/** What a scene shows before its first draw. Its choices are not there yet. */
export function unfoldToDraw(story: Story, scene: Scene, typed?: ReadonlyMap<string, string>): Unfolded {
  return scene.firstDraw ? new Unfolder(story, scene, scene.firstDraw, typed).both() : { content: [], footer: [] };
}
