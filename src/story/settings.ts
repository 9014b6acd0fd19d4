import type { Place } from '../diagnostics/place.js';
import { PUZZLE_STRINGS } from '../puzzles/strings.js';
import type { Ending } from './parts.js';

/** The words of the site's interface. `strings` in the settings replaces any of them; `{name}` marks a value. */
export const DEFAULT_STRINGS = {
  ...PUZZLE_STRINGS,
  prompt: 'What would you like to do?',
  win: 'Congratulations! You have won. Hooray!',
  lose: 'Sorry, you have lost. Better luck next time!',
  end: 'The end.',
  start: 'Begin',
  again: 'Start again',
  by: 'by {author}',
  page: 'Page {page}',
  endingCount: 'Ending {number} of {count}',
  choice: 'Choice {number}',
  locked: 'Not available',
  more: 'More choices',
  notWritten: 'This page is not written yet.',
  deadEnd: 'There is no way on from here.',
  report: 'Read the report',
  spoilers: 'The report gives away every ending.',
  notFound: 'There is no such page.',
  home: 'Go to the title page',
  turnTo: 'turn to {section}',
  howToPlay:
    'Do not read this book in order. Start at the first section, and at each choice go to the number that it gives. You need no pencil: the numbers remember what you have done.',
  howToPlayEbook:
    'Do not read this book in order. Follow the link of each choice that you make, instead of turning the page.',
  contents: 'Contents',
} as const;

export type Strings = Record<keyof typeof DEFAULT_STRINGS, string>;

export const THEMES = ['paper', 'night', 'plain'] as const;

export interface Settings {
  readonly title: string;
  readonly author?: string;
  readonly description?: string;
  /** An image, relative to the story's directory. */
  readonly cover?: string;
  readonly lang: string;
  /** Where the site is published, ending in a slash. */
  readonly url?: string;
  /** One of THEMES, or a `.css` file relative to the story's directory. */
  readonly theme: string;
  readonly themeAt?: Place;
  readonly strings: Strings;
  readonly markup: 'text' | 'markdown';
}

/** One of the interface's strings with its `{name}` marks filled in. */
export function fill(text: string, values: Record<string, string | number>): string {
  return text.replace(/\{(\w+)\}/g, (mark, name: string) => (Object.hasOwn(values, name) ? `${values[name]}` : mark));
}

export const closingWords = (strings: Strings, ending: Ending): string =>
  strings[ending === 'neutral' ? 'end' : ending];
