import type { Value } from './expression.js';
import type { Step } from './steps.js';

export interface ProgramVariable {
  /** Those that turnto adds have a space in their names, so no author can write one. */
  readonly name: string;
  /** Its type is the variable's. */
  readonly start: Value;
  readonly min?: number;
  readonly max?: number;
}

/** Each item is a flag of its own, named by `itemName`. */
export interface ProgramSet {
  readonly name: string;
  /** All that it may ever hold, in the order in which they are printed. */
  readonly items: readonly string[];
}

export interface ProgramPage {
  readonly id: string;
  /** A snippet is only ever included. A placeholder stands for a page that a draft lacks. */
  readonly role: 'page' | 'snippet' | 'placeholder';
  readonly body: { readonly steps: readonly Step[] };
  /** The number, in the whole story, of its body's first piece. */
  readonly firstPiece: number;
  /** The variables that remember and count its visits, if anything asks. */
  readonly visited?: string;
  readonly visits?: string;
  /** It has a `#back` link of its own, so no such link leads to it. */
  readonly returns?: boolean;
}

/** A story's logic as plain JSON. To run a page, `pages` need hold only it, what it includes, and the footer. */
export interface Program {
  readonly pages: readonly ProgramPage[];
  readonly footer?: string;
  readonly variables: readonly ProgramVariable[];
  readonly sets: readonly ProgramSet[];
  /** Each text that a `#{variable}` link may be given, with the id of the page that it names. */
  readonly destinations: readonly (readonly [string, string])[];
  /** For printing a set. */
  readonly settings: { readonly lang: string; readonly strings: { readonly nothing: string } };
}

/** A program with its names looked up. A `Story` is one. */
export interface Rules<Page extends ProgramPage = ProgramPage> {
  readonly pageById: ReadonlyMap<string, Page>;
  readonly footer?: Page;
  /** A variable's position here is its slot. */
  readonly variables: readonly ProgramVariable[];
  readonly slots: ReadonlyMap<string, number>;
  readonly sets: ReadonlyMap<string, ProgramSet>;
  readonly destinations: ReadonlyMap<string, string>;
  readonly settings: Program['settings'];
}

export function rulesOf({ pages, footer, variables, sets, destinations, settings }: Program): Rules {
  return {
    pageById: new Map(pages.map((page) => [page.id, page])),
    footer: pages.find(({ id }) => id === footer),
    variables,
    slots: new Map(variables.map(({ name }, slot) => [name, slot])),
    sets: new Map(sets.map((set) => [set.name, set])),
    destinations: new Map(destinations),
    settings,
  };
}

/** In `visitedName` and `visitsName`, the page that the reader is on. */
export const HERE = '';
export const visitedName = (id: string): string => `visited ${id}`;
export const visitsName = (id: string): string => `visits ${id}`;
const [VISITED_HERE, VISITS_HERE] = [visitedName(HERE), visitsName(HERE)];
export const onceName = (id: string, ordinal: number): string => `once ${id} ${ordinal}`;
export const itemName = (set: string, item: string): string => `item ${set} ${item}`;
/** The id of the page that `#back` leads to, or ''. */
export const BACK = 'back to';

/** The slots that a name stands for on a page: a variable's own, or those of a set's items. */
export function slotsOf({ slots, sets }: Rules, name: string, page: ProgramPage): number[] {
  const own = name === VISITED_HERE ? page.visited : name === VISITS_HERE ? page.visits : name;
  const slot = slots.get(own ?? '');
  if (slot !== undefined) return [slot];
  return sets.get(name)?.items.map((item) => slots.get(itemName(name, item)) as number) ?? [];
}

/** A page that validation has shown to exist. */
export const pageOf = <Page extends ProgramPage>(rules: Rules<Page>, id: string): Page =>
  rules.pageById.get(id) as Page;

/** The footer that runs under this page, if any. */
export function footerOf<Page extends ProgramPage>(rules: Rules<Page>, page: Page): Page | undefined {
  return page.role === 'placeholder' || page === rules.footer ? undefined : rules.footer;
}
