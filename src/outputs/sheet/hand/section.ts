import { HERE, visitedName, visitsName } from '../../../runtime/program.js';
import { type Ending, isEffect, type Part } from '../../../story/parts.js';
import type { Page, Story } from '../../../story/story.js';
import { deadEndHtml, endingHtml } from '../../prose/closing.js';
import type { ProseRenderer } from '../../prose/html.js';
import { Passage } from './passage.js';
import type { Rulebook } from './rulebook.js';
import { alwaysStops, holds, onlyOffers, reads } from './shapes.js';

export interface HandPage {
  /** Without its heading. */
  readonly html: string;
  /** The ending that every reader of the page comes to. */
  readonly ending?: Ending;
}

/** A visit counts on leaving. Its box can be ticked above these last parts if nothing that is read later looks at it. */
function canTickBefore(story: Story, page: Page, last: readonly Part[]): boolean {
  if (!page.visited && !page.visits) return false;
  const names = [page.visited, page.visits, visitedName(HERE), visitsName(HERE)];
  const isLateReader = (part: Part): boolean => isEffect(part) && reads(story, [part], names);
  const all = [...page.body.content, ...(story.footer?.body.content ?? [])];
  return !reads(story, last, names) && !holds(story, all, isLateReader);
}

/** A page with its footer's rules and choices, to be played by hand. */
export function handPage(book: Rulebook, page: Page, prose: ProseRenderer): HandPage {
  const { story } = book;
  const { content } = page.body;
  const footer = book.footer.under(page);
  const stops = alwaysStops(story, content) || alwaysStops(story, footer, page.id);
  const passage = new Passage(book, page, prose, !stops);

  // A death check takes the page's choices away, so a reader must meet it before them.
  const onlyChecks = (part: Part): boolean => !holds(story, [part], ({ kind }) => kind === 'set' || kind === 'choice');
  const firstOther = footer.findIndex((part) => !onlyChecks(part));
  const checks = firstOther < 0 ? footer : footer.slice(0, firstOther);
  let last = content.length;
  while (last > 0 && onlyOffers(content[last - 1])) last--;
  const [menu, others] = [content.slice(last), footer.slice(checks.length)];
  const { exits } = passage;
  exits.ticksItself = !stops && menu.length > 0 && canTickBefore(story, page, [...menu, ...others]);
  let text = passage.blocks(content.slice(0, last)) + passage.footer(checks);
  if (exits.ticksItself) text += `<p>${exits.tickHere()}</p>\n`;
  text += passage.blocks(menu);
  const rest = passage.footer(others);
  const html = text + (rest && `<div class="footer">\n${rest}</div>\n`) + prose.footnotes();
  const { stop } = passage;
  const { strings } = story.settings;
  const { closing } = book.style;
  if (page.role === 'placeholder') return { html: deadEndHtml(page, strings, closing) };
  if (stop?.kind !== 'end') return { html };
  return {
    html: html + endingHtml({ page, kind: stop.ending, name: stop.name }, strings, closing),
    ending: stop.ending,
  };
}
