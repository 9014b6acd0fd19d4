import type { StoryGraph } from '../../engine/exhaustive/story-graph.js';
import type { Page } from '../../story/story.js';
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

  constructor(readonly graph: StoryGraph) {
    const { lang } = graph.story.settings;
    this.languageOnly = ` lang="${escapeAttribute(lang)}"`;
    this.language = `${this.languageOnly} dir="${directionOf(lang)}"`;
  }

  words(text: string): string {
    return `<span${this.language}>${escapeText(shorten(text))}</span>`;
  }

  /** The variant met in a state or, without one, the variant nearest to the start. */
  href(page: Page, state?: number): string {
    const { graph } = this;
    const { story, expansion } = graph;
    const { first, items } = expansion.statesByPage;
    const variant =
      graph.countStates(page) < 2 ? { page, hash: '' } : graph.variantAt(state ?? items[first[page.index]]);
    return `../pages/${hrefTo(pageFile(story, variant))}`;
  }

  /** A page that is only ever included has no file, and so is only named. */
  link(page: Page, state?: number): string {
    if (isNumbered(page) && page.role !== 'snippet') return `<a href="${this.href(page, state)}">Page ${page.id}</a>`;
    const title = titleOf(page);
    if (page.role === 'snippet') return this.words(title);
    return `<a href="${this.href(page, state)}"${this.language}>${escapeText(title)}</a>`;
  }
}
