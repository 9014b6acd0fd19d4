// The words under a page where the story stops.
import { endingKey, type StoryEnding } from '../../story/paging.js';
import { closingWords } from '../../story/settings.js';
import type { Page } from '../../story/story.js';
import { fill, type Strings } from '../../strings/strings.js';
import { escapeText } from '../escape.js';

/** Gives an ending's number, from 1 in story order, and how many there are. One that cannot be reached has none. */
export type EndingNumbers = (ending: StoryEnding) => { number: number; count: number } | undefined;

export interface ClosingOptions {
  /** Where "Start again" leads, as an address that is safe in an attribute. Without it there is no such link. */
  readonly again?: string;
  readonly endings?: EndingNumbers;
}

export function numberEndings(endings: readonly StoryEnding[]): EndingNumbers {
  const numbers = new Map(endings.map((ending, i) => [endingKey(ending), i + 1]));
  return (ending) => {
    const number = numbers.get(endingKey(ending));
    return number && endings.length > 1 ? { number, count: endings.length } : undefined;
  };
}

const line = (name: string, text?: string): string => (text ? `<p class="${name}">${escapeText(text)}</p>\n` : '');

const againLink = (strings: Strings, href?: string): string =>
  href === undefined ? '' : `<p><a class="button" data-again="" href="${href}">${escapeText(strings.again)}</a></p>\n`;

export const promptHtml = (strings: Strings): string => line('prompt', strings.prompt);

export function endingHtml(ending: StoryEnding, strings: Strings, { again, endings }: ClosingOptions = {}): string {
  const numbered = endings?.(ending);
  const lines =
    line('ending-name', ending.name) +
    line('verdict', closingWords(strings, ending.kind)) +
    line('which', numbered && fill(strings.endingCount, numbered));
  return `<div class="ending">\n${lines}${againLink(strings, again)}</div>\n`;
}

/** For a page with no ending and no open choice. */
export function deadEndHtml({ role }: Page, strings: Strings, { again }: ClosingOptions = {}): string {
  const note = role === 'placeholder' ? strings.notWritten : strings.deadEnd;
  return `<div class="notice">\n<p>${escapeText(note)}</p>\n${againLink(strings, again)}</div>\n`;
}
