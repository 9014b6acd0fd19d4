// The one meaning of a page. Play, the expansion and every output go through these two functions.
import type { Step } from '../story/body.js';
import { type Assignment, evaluate, type Expression, isOverflow, type Value } from './expression.js';
import type { Choice, Ending } from '../story/parts.js';
import { footerOf, type Page, pageOf, type Story } from '../story/story.js';
import type { Values } from './values.js';

/** A choice as it is shown. Its number is its position among the scene's offers, from 1. */
export interface Offer {
  readonly choice: Choice;
  /** The page in whose source it stands, which may be an included one. */
  readonly owner: Page;
  readonly open: boolean;
  effects: readonly Assignment[];
}

/** What one arrival at a page comes to. */
export interface Scene {
  readonly page: Page;
  ending?: Ending;
  /** Empty at an ending. */
  offers: Offer[];
  /** The branch taken at each `{if}` (-1 for none) and each printed value, in reading order. */
  readonly decisions: Value[];
  /** The pieces of the source that were run, by their numbers in the story, and the printed values, as text. */
  readonly shown: (number | string)[];
  /** The same for what stands in menus, which an ending drops. */
  readonly shownInMenus: (number | string)[];
  /** Where a number past the limit was first printed or tested. */
  overflow?: { readonly page: Page; readonly at: number };
}

const NO_EFFECTS: readonly Assignment[] = [];

class Run {
  private deferred: Assignment[] | undefined = undefined;

  constructor(
    private readonly story: Story,
    private readonly values: Values,
    private readonly scene: Scene,
  ) {}

  steps(steps: readonly Step[], owner: Page, shown: Scene['shown']): void {
    for (const step of steps) {
      if (this.scene.ending) return;
      this.step(step, owner, shown);
    }
  }

  private step(step: Step, owner: Page, shown: Scene['shown']): void {
    const { scene } = this;
    switch (step.kind) {
      case 'prose':
        shown.push(owner.firstPiece + step.piece);
        return;
      case 'print': {
        const value = this.read(step.value, owner, step.at);
        scene.decisions.push(value);
        shown.push(owner.firstPiece + step.piece, String(value));
        return;
      }
      case 'choice': {
        const open = !step.needs || this.read(step.needs, owner, step.at) === true;
        scene.offers.push({ choice: step, owner, open, effects: NO_EFFECTS });
        shown.push(owner.firstPiece + step.index);
        return;
      }
      case 'set':
        for (const assignment of step.assignments) {
          if (step.deferred) this.deferred?.push(assignment);
          else this.values.assign(assignment);
        }
        return;
      case 'if':
        for (let i = 0; i < step.branches.length; i++) {
          const { test, steps, at } = step.branches[i];
          if (test && this.read(test, owner, at) !== true) continue;
          scene.decisions.push(i);
          return this.steps(steps, owner, shown);
        }
        scene.decisions.push(-1);
        return;
      case 'menu':
        return this.steps(step.steps, owner, scene.shownInMenus);
      case 'item': {
        // An item inside an item is about the same one choice.
        if (this.deferred) return this.steps(step.steps, owner, shown);
        const first = scene.offers.length;
        this.deferred = [];
        this.steps(step.steps, owner, shown);
        if (first < scene.offers.length) scene.offers[first].effects = this.deferred;
        this.deferred = undefined;
        return;
      }
      case 'include': {
        const included = pageOf(this.story, step.target);
        return this.steps(included.body.steps, included, shown);
      }
      case 'end':
        scene.ending = step.ending;
        scene.offers = [];
    }
  }

  private read(expression: Expression, page: Page, at: number): Value {
    const value = evaluate(expression, this.values);
    if (isOverflow(value)) this.scene.overflow ??= { page, at };
    return value;
  }
}

/** Runs a page from top to bottom, changing `values` as it goes. */
export function runPage(story: Story, page: Page, values: Values): Scene {
  const scene: Scene = {
    page,
    ending: undefined,
    offers: [],
    decisions: [],
    shown: [],
    shownInMenus: [],
    overflow: undefined,
  };
  const run = new Run(story, values, scene);
  run.steps(page.body.steps, page, scene.shown);
  const footer = footerOf(story, page);
  if (footer) run.steps(footer.body.steps, footer, scene.shown);
  return scene;
}

/** Takes an open choice, changing the `values` that the page left, and gives the next page. */
export function takeChoice(story: Story, scene: Scene, offer: Offer, values: Values): Page {
  for (const assignment of offer.effects) values.assign(assignment);
  if (scene.page.visited) values.set(story.slots.get(scene.page.visited) as number, true);
  return pageOf(story, offer.choice.target);
}
