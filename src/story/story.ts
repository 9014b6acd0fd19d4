import type { Place, Source } from '../diagnostics/place.js';
import type { Body } from './body.js';
import type { Value } from '../runtime/expression.js';
import type { Prose } from './parts.js';
import type { Settings } from './settings.js';

/** What the later stages need to know of the way a story is written. */
export interface Traits {
  /** Its pages are known by number, so a link cannot misspell one. */
  readonly hasNumberedIds: boolean;
  /** Readers see those numbers, and books keep them. */
  readonly showsNumbers: boolean;
  /** How to make a page an ending, as the end of a sentence. */
  readonly howToEnd: string;
}

export interface Variable {
  /** For `visited` and `{once}`, a name that no author can write. */
  readonly name: string;
  readonly origin: 'declared' | 'visited' | 'once';
  /** How a message names it. */
  readonly label: string;
  /** Its type is the variable's. */
  readonly start: Value;
  readonly min?: number;
  readonly max?: number;
  readonly place: Place;
}

/** A page as a format's reader gives it. */
export interface WrittenPage {
  readonly id: string;
  readonly title?: string;
  readonly source: Source;
  /** Where the page starts in its source. Its parts count from here. */
  readonly offset: number;
  readonly body: Body;
}

export interface Page extends WrittenPage {
  readonly index: number;
  /** A snippet is only ever included. A placeholder stands for a page that a draft lacks. */
  readonly role: 'page' | 'snippet' | 'placeholder';
  /** The number, in the whole story, of its body's first piece. */
  readonly firstPiece: number;
  /** The variable that remembers a visit, if anything asks. */
  readonly visited?: string;
}

/** A page or a file, and the place that names it. */
export interface Mention {
  readonly name: string;
  readonly place: Place;
}

/** A story as a format's reader gives it, before the rules for the whole are checked. */
export interface Manuscript {
  readonly traits: Traits;
  readonly settings: Settings;
  readonly pages: readonly WrittenPage[];
  readonly variables: readonly Variable[];
  readonly start?: Mention;
  readonly footer?: Mention;
  readonly blurb: readonly Prose[];
  readonly images: readonly Mention[];
}

export interface Story {
  readonly traits: Traits;
  readonly settings: Settings;
  /** In story order, with any placeholders last. */
  readonly pages: readonly Page[];
  readonly pageById: ReadonlyMap<string, Page>;
  readonly start: Page;
  readonly footer?: Page;
  /** A variable's position here is its slot. */
  readonly variables: readonly Variable[];
  readonly slots: ReadonlyMap<string, number>;
  readonly blurb: readonly Prose[];
  /** How many pieces its pages have in all. */
  readonly pieces: number;
}

export const placeOn = (page: WrittenPage, at = 0): Place => ({ source: page.source, offset: page.offset + at });

export const visitedName = (id: string): string => `visited ${id}`;
export const onceName = (id: string, ordinal: number): string => `once ${id} ${ordinal}`;

/** A page that validation has shown to exist. */
export const pageOf = (story: Story, id: string): Page => story.pageById.get(id) as Page;

/** The footer that runs under this page, if any. */
export function footerOf(story: Story, page: Page): Page | undefined {
  return page.role === 'placeholder' || page === story.footer ? undefined : story.footer;
}

export const hasPuzzles = ({ pages }: Story): boolean => pages.some(({ body }) => body.puzzles > 0);
