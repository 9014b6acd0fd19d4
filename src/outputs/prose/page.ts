// The inside of a story page, as markup that is both HTML and XHTML. The site and every export share it.
import type { Ending } from '../../story/parts.js';
import { endingKey, type StoryEnding } from '../../story/paging.js';
import { closingWords } from '../../story/settings.js';
import { fill, type Strings } from '../../strings/strings.js';
import type { Page, Scene, Story } from '../../story/story.js';
import { isMenu, unfold, type Unfolded } from '../../story/unfold.js';
import { escapeText } from '../escape.js';
import type { ProseRenderer } from './html.js';

export interface PageOptions {
  /** Where "Start again" leads, as an address that is safe in an attribute. Without it there is no such link. */
  readonly again?: string;
  /** HTML that takes the place of the page's own heading. */
  readonly heading?: string;
  /** What to show, if only a part of the scene. */
  readonly part?: Unfolded;
  readonly endings?: EndingNumbers;
  /** Where the menu goes on. */
  readonly next?: string;
}

/** Gives an ending's number, from 1 in story order, and how many there are. One that cannot be reached has none. */
export type EndingNumbers = (ending: StoryEnding) => { number: number; count: number } | undefined;

export function numberEndings(endings: readonly StoryEnding[]): EndingNumbers {
  const numbers = new Map(endings.map((ending, i) => [endingKey(ending), i + 1]));
  return (ending) => {
    const number = numbers.get(endingKey(ending));
    return number && endings.length > 1 ? { number, count: endings.length } : undefined;
  };
}

/** What a page is called, as plain text. A manifest's numbers are not for readers, and Markdown may leave a title out. */
export function shownTitle({ traits, settings }: Story, page: Page): string | undefined {
  if (page.title) return page.title;
  if (traits.showsNumbers) return settings.strings.page.replaceAll('{page}', page.id);
  return page.role === 'placeholder' ? page.id : undefined;
}

function headingOf(story: Story, page: Page): string {
  const title = shownTitle(story, page);
  return title ? `<h1>${escapeText(title)}</h1>\n` : '';
}

const line = (name: string, text: string): string => `<p class="${name}">${escapeText(text)}</p>\n`;

const againLink = (strings: Strings, href?: string): string =>
  href === undefined ? '' : `<p><a class="button" href="${href}">${escapeText(strings.again)}</a></p>\n`;

function endingOf(
  { settings: { strings } }: Story,
  scene: Scene,
  ending: Ending,
  { again, endings }: PageOptions,
): string {
  const numbered = endings?.({ page: scene.page, kind: ending, name: scene.endingName });
  const which = numbered ? line('which', fill(strings.endingCount, numbered)) : '';
  return `<div class="ending">\n${line('verdict', closingWords(strings, ending))}${which}${againLink(strings, again)}</div>\n`;
}

/** A page's heading, text, choices and closing words. It goes in an element with `data-page` and any `data-ending`. */
export function pageHtml(story: Story, scene: Scene, prose: ProseRenderer, options: PageOptions = {}): string {
  const { strings } = story.settings;
  const { page, ending } = scene;
  const { again, next, heading = headingOf(story, page), part = unfold(story, scene) } = options;
  const { content } = part;
  const goesOn = scene.offers.some(({ open }) => open);

  const menuAt = content.findIndex(isMenu);
  let html = heading + prose.all(menuAt < 0 ? content : content.slice(0, menuAt));
  if (goesOn) html += line('prompt', strings.prompt);
  if (menuAt >= 0) html += prose.all(content.slice(menuAt));
  const footer = prose.all(part.footer);
  if (footer) html += `<div class="footer">\n${footer}</div>\n`;

  if (next)
    return `${html}<p class="more"><a class="button" rel="next" href="${next}">${escapeText(strings.more)}</a></p>\n`;
  if (ending) return html + endingOf(story, scene, ending, options);
  if (goesOn) return html;
  const note = page.role === 'placeholder' ? strings.notWritten : strings.deadEnd;
  return `${html}<div class="notice">\n<p>${escapeText(note)}</p>\n${againLink(strings, again)}</div>\n`;
}
