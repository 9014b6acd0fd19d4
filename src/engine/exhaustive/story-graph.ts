import type { RouteStep } from '../../diagnostics/finding.js';
import { membersOf } from '../../graph/graph.js';
import { digestOf } from '../../story/digest.js';
import type { Value } from '../../runtime/expression.js';
import { runPage, type Scene } from '../../runtime/run.js';
import { type Page, pageOf, type Story, type Variable } from '../../story/story.js';
import { Values } from '../../runtime/values.js';
import type { Expansion } from './expand.js';
import { isLive } from '../liveness.js';
import { routeTo } from './routes.js';
import type { Change } from './states.js';

/** One HTML page of the site. There is one object for each, so it can be a key. */
export interface Variant {
  readonly page: Page;
  /** Empty for a page's first variant. The others' come from their values, so they survive edits to prose. */
  readonly hash: string;
  /** The state with the least values of all that look like this. A page that cannot be reached has none. */
  readonly state?: number;
}

/** A variant played out. */
export interface Showing {
  readonly variant: Variant;
  readonly scene: Scene;
  /** Where each of the scene's offers leads. A locked one leads nowhere. */
  readonly targets: readonly (Variant | undefined)[];
}

const HASH_LENGTH = 10;

/** A story with its expansion. Variants are named page by page, when first asked for. */
export class StoryGraph {
  private readonly values: Values;
  private readonly byPage: (readonly Variant[] | undefined)[];
  private readonly byNumber: Variant[];

  constructor(
    readonly story: Story,
    readonly expansion: Expansion,
  ) {
    this.values = new Values(story);
    this.byPage = new Array<undefined>(story.pages.length);
    this.byNumber = new Array<Variant>(expansion.variants);
  }

  /** Nearest to the start first. */
  statesOf(page: Page): Int32Array {
    return membersOf(this.expansion.statesByPage, page.index);
  }

  countStates({ index }: Page): number {
    const { first } = this.expansion.statesByPage;
    return first[index + 1] - first[index];
  }

  isReachable(page: Page): boolean {
    return this.countStates(page) > 0;
  }

  pageAt(state: number): Page {
    return this.story.pages[this.expansion.page[state]];
  }

  sceneAt(state: number): Scene {
    return runPage(this.story, this.pageAt(state), this.expansion.states.restore(state, this.values));
  }

  /** The state that each of a scene's offers leads to, or -1 for a locked one. */
  nextStates(state: number, scene: Scene): number[] {
    let edge = this.expansion.first[state];
    return scene.offers.map(({ open }) => (open ? this.expansion.edges[edge++] : -1));
  }

  routeTo(state: number): RouteStep[] {
    return routeTo(this.story, this.expansion, state);
  }

  /** The variables that still matter on arrival in a state, with their values. */
  liveValues(state: number): { variable: Variable; value: Value }[] {
    const { current } = this.expansion.states.restore(state, this.values);
    const live = this.expansion.liveness[this.expansion.page[state]];
    return this.story.variables.flatMap((variable, slot) =>
      isLive(live, slot) ? { variable, value: current[slot] } : [],
    );
  }

  /** How many variants of the page a reader can reach, without the cost of naming them. */
  countVariants(page: Page): number {
    const { variantOf } = this.expansion;
    const states = this.countStates(page);
    return states < 2 ? states : new Set(this.statesOf(page).map((state) => variantOf[state])).size;
  }

  /** Least values first. A page that cannot be reached has one, for proofreading, and a snippet has none. */
  variantsOf(page: Page): readonly Variant[] {
    return (this.byPage[page.index] ??= this.nameVariants(page));
  }

  variantAt(state: number): Variant {
    const number = this.expansion.variantOf[state];
    if (!this.byNumber[number]) this.variantsOf(this.pageAt(state));
    return this.byNumber[number];
  }

  show(variant: Variant): Showing {
    const { state } = variant;
    if (state === undefined) return this.showUnreachable(variant);
    const scene = this.sceneAt(state);
    const targets = this.nextStates(state, scene).map((next) => (next < 0 ? undefined : this.variantAt(next)));
    return { variant, scene, targets };
  }

  private showUnreachable(variant: Variant): Showing {
    this.values.rollBack();
    const scene = runPage(this.story, variant.page, this.values);
    const firstOf = (id: string): Variant => this.variantsOf(pageOf(this.story, id))[0];
    return {
      variant,
      scene,
      targets: scene.offers.map(({ open, choice }) => (open ? firstOf(choice.target) : undefined)),
    };
  }

  private nameVariants(page: Page): Variant[] {
    if (!this.isReachable(page)) return page.role === 'snippet' ? [] : [{ page, hash: '', state: undefined }];
    const { states, variantOf, statesByPage } = this.expansion;
    if (this.countStates(page) === 1) {
      const only = { page, hash: '', state: statesByPage.items[statesByPage.first[page.index]] };
      this.byNumber[variantOf[only.state]] = only;
      return [only];
    }
    const least = new Map<number, { state: number; changes: Change[] }>();
    for (const state of this.statesOf(page)) {
      const changes = states.changesOf(state);
      const rival = least.get(variantOf[state]);
      if (!rival || states.compare(changes, rival.changes) < 0) least.set(variantOf[state], { state, changes });
    }
    const taken = new Set<string>();
    return [...least.values()]
      .sort((a, b) => states.compare(a.changes, b.changes))
      .map(({ state, changes }, i) => {
        const variant = { page, hash: i ? this.hashOf(changes, taken) : '', state };
        this.byNumber[variantOf[state]] = variant;
        return variant;
      });
  }

  private hashOf(changes: readonly Change[], taken: Set<string>): string {
    const values = changes.map(({ slot, value }) => JSON.stringify([this.story.variables[slot].name, value]));
    const full = digestOf(values.sort().join());
    const hash = taken.has(full.slice(0, HASH_LENGTH)) ? full : full.slice(0, HASH_LENGTH);
    taken.add(hash);
    return hash;
  }
}
