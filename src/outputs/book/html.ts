// The whole story in one page. The address's fragment picks the section, so the browser's history is the reader's.
import { count } from '../../diagnostics/wording.js';
import type { Paging, Variant } from '../../story/paging.js';
import { hasPuzzles } from '../../story/story.js';
import { escapeAttribute } from '../escape.js';
import { hrefTo, PageNames } from '../file-names.js';
import { stylesheet } from '../prose/stylesheet.js';
import type { Edition } from '../publication.js';
import { closingOptions, programElement, storyScript } from '../sheet/script.js';
import { resumeOf } from '../site/resume.js';
import { browserScript, templateText } from '../templates.js';
import { batched, type Book } from './book.js';
import { puzzleStyles, renderBook, wholePage } from './frame.js';
import { type BookImages, inlineImages } from './inline-images.js';
import { bookVariants } from './numbering.js';
import { blurbOf, bookProse, type BookStyle } from './sections.js';
import { sectionsOf } from './sheet-sections.js';

/** No page's name has a colon. */
const SHEET = 'sheet:';

export interface HtmlOptions {
  /** The page is shown in another's frame, which links to the web must leave. */
  readonly inFrame?: boolean;
  /** The default is to put them inside the page. */
  readonly images?: BookImages;
}

export function htmlBook(edition: Edition<Paging>, { inFrame, images: given }: HtmlOptions = {}): Book {
  const { story, paging } = edition;
  const isSheet = paging.mode === 'sheet';
  const variants = bookVariants(edition);
  // A sheet story holds each page twice.
  const images = given ?? inlineImages(edition, isSheet ? [...variants, ...variants] : variants);
  const names = new PageNames(story);
  const idOf = (variant: Variant, part = 1): string => names.stemOf(variant) + (part > 1 ? `.part${part}` : '');
  const href = (variant: Variant, part?: number): string => `#${hrefTo(idOf(variant, part))}`;
  const start = href(paging.start);
  const style: BookStyle = {
    kind: 'html',
    href,
    sheet: `#${SHEET}`,
    image: images.tag,
    media: images.media,
    leavesFrame: inFrame,
  };
  const resume = resumeOf(edition);
  const live = isSheet && {
    prose: bookProse(story, style, (_, label) => label),
    closing: closingOptions(story, start),
  };

  function* styles(): Generator<string> {
    yield stylesheet(edition, images.addressOf);
    yield puzzleStyles(story);
    yield templateText('book/html.css');
    yield* images.rules();
  }

  function* scripts(): Generator<string> {
    if (live) yield `<script>${storyScript(story, live.prose, live.closing)}</script>\n`;
    if (live && hasPuzzles(story))
      yield `<script data-locked="${escapeAttribute(story.settings.strings.locked)}">${browserScript('puzzle')}</script>\n`;
    if (resume) yield `<script>${browserScript('resume')}</script>\n`;
  }

  function* body(): Generator<string> {
    const sections = sectionsOf(edition, style);
    yield renderBook('html-front', story, { cover: images.cover(), blurb: blurbOf(story, sections), start, resume });
    // The tabindex takes a screen reader to the new page.
    if (sections.adventureSheet)
      yield `<section id="${SHEET}" class="adventure-sheet" tabindex="-1">\n${sections.adventureSheet()}</section>\n`;
    for (const variant of variants) {
      for (let part = 1, parts = sections.parts(variant); part <= parts; part++) {
        const { hooks, html } = sections.write(variant, part);
        const attributes = `id="${idOf(variant, part)}"${hooks} tabindex="-1"`;
        yield part === 1
          ? `<section ${attributes}>\n${html}</section>\n`
          : `<div ${attributes} class="continued">\n${html}</div>\n`;
      }
      if (live) yield programElement(story, variant.page, live.prose, live.closing);
    }
    yield '</main>\n';
  }

  return {
    findings: [],
    size: count(variants.length, 'section'),
    chunks: () => batched(wholePage(story, styles(), body(), scripts())),
  };
}
