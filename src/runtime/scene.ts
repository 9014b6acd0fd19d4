import type { Failure, Value } from './expression.js';
import type { ProgramPage } from './program.js';
import type { ChoiceStep, Effect, Ending, ExpectStep } from './steps.js';

/** A directive: the page in whose source it stands, which may be an included one, and its offset there. */
export interface Cue<Page> {
  readonly owner: Page;
  readonly at: number;
}

/** What stops a game from going on. Each is an error of the author's that only some games may meet. */
export interface Mishap<Page> extends Cue<Page> {
  readonly kind: Failure | 'overflow' | 'missing-page';
  /** The text that names no page. */
  readonly text?: string;
}

export interface BrokenExpectation<Page> extends Cue<Page> {
  readonly step: ExpectStep;
  /** By slot, as they were there. */
  readonly values: readonly Value[];
}

/** A choice as it is shown. Its number is its position among the scene's offers, from 1. */
export interface Offer<Page = ProgramPage> {
  readonly choice: ChoiceStep;
  /** The page in whose source it stands. */
  readonly owner: Page;
  open: boolean;
  effects: readonly Effect[];
}

/** What one arrival at a page comes to. */
export interface Scene<Page = ProgramPage> {
  readonly page: Page;
  ending?: Ending;
  endingName?: string;
  /** The piece of the ending, or -1. */
  endedAt: number;
  /** An ending or a `{goto}` has stopped it, which drops its menus. */
  isStopped: boolean;
  /** It reached a `{goto}` having shown no text, so the reader is sent straight on. */
  isSilent: boolean;
  /** Empty at an ending. */
  offers: Offer<Page>[];
  /** In reading order: the branch taken at each `{if}` (-1 for none), each printed value, and if each `{goto}` ran. */
  readonly decisions: Value[];
  /** The pieces of the source that were run, by their numbers in the story, and the printed values, as text. */
  readonly shown: (number | string)[];
  /** The same for what stands in menus. */
  readonly shownInMenus: (number | string)[];
  /** Where luck first came in, and how much of `shown` came before. */
  firstDraw?: Cue<Page> & { readonly shown: number };
  mishap?: Mishap<Page>;
  broken?: BrokenExpectation<Page>[];
}
