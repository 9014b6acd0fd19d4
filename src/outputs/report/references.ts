import type { Paging } from '../../story/paging.js';
import type { Position } from '../../story/position.js';
import type { Page, Story } from '../../story/story.js';
import { escapeAttribute, escapeText } from '../escape.js';
import { hrefTo } from '../file-names.js';
import { directionOf } from '../prose/direction.js';
import { pageFile } from '../site/paths.js';
import { isNumbered, shorten, titleOf } from '../titles.js';

/** How the report, which is in English, quotes a story and links into its site. */
export class References {
  /** The attributes of an element that holds the story's own words. */
  readonly language: string;
  /** The same without a direction, for what is laid out from the left in any language: source, and text in SVG. */
  readonly languageOnly: string;

  constructor(
    private readonly story: Story,
    private readonly paging: Paging,
  ) {
    const { lang } = story.settings;
    this.languageOnly = ` lang="${escapeAttribute(lang)}"`;
    this.language = `${this.languageOnly} dir="${directionOf(lang)}"`;
  }

  words(text: string): string {
    return `<span${this.language}>${escapeText(shorten(text))}</span>`;
  }

  /** The variant met at a position or, without one, the variant nearest to the start. */
  href(page: Page, position?: Position): string {
    const { story, paging } = this;
    const variant = position ? paging.variantAt(position) : paging.nearest(page);
    return `../pages/${hrefTo(pageFile(story, variant))}`;
  }

  /** A page that is only ever included has no file, and so is only named. */
  link(page: Page, position?: Position): string {
    if (isNumbered(page) && page.role !== 'snippet')
      return `<a href="${this.href(page, position)}">Page ${page.id}</a>`;
    const title = titleOf(page);
    if (page.role === 'snippet') return this.words(title);
    return `<a href="${this.href(page, position)}"${this.language}>${escapeText(title)}</a>`;
  }
}
