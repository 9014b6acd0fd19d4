import type { Ending, Part } from '../../../story/parts.js';
import type { Page } from '../../../story/story.js';
import { deadEndHtml, endingHtml } from '../../prose/closing.js';
import type { ProseRenderer } from '../../prose/html.js';
import { Passage } from './passage.js';
import type { Rulebook } from './rulebook.js';
import { alwaysStops, hasRole, holds } from './shapes.js';

export interface HandPage {
  /** Without its heading. */
  readonly html: string;
  /** The ending that every reader of the page comes to. */
  readonly ending?: Ending;
}

/** A page with its footer's rules and choices, to be played by hand. */
export function handPage(book: Rulebook, page: Page, prose: ProseRenderer): HandPage {
  const { story } = book;
  const { content } = page.body;
  const footer = book.footer.under(page);
  const stops = alwaysStops(story, content) || alwaysStops(story, footer, page.id);
  const passage = new Passage(book, page, prose, !stops);
  const inFooter = (parts: readonly Part[]): string => {
    passage.inFooter = true;
    const html = passage.blocks(parts);
    passage.inFooter = false;
    return html;
  };

  // A death check takes the page's choices away, so a reader must meet it before them.
  const onlyChecks = (part: Part): boolean => !holds(story, [part], ({ kind }) => kind === 'set' || kind === 'choice');
  const firstOther = footer.findIndex((part) => !onlyChecks(part));
  const checks = firstOther < 0 ? footer : footer.slice(0, firstOther);
  const last = content.length - Number(hasRole(content.at(-1), 'menu'));
  const text = passage.blocks(content.slice(0, last)) + inFooter(checks) + passage.blocks(content.slice(last));
  const rest = inFooter(footer.slice(checks.length));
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
