// The whole story in one page. The address's fragment picks the section, so the browser's history is the reader's.
import { count } from '../../diagnostics/wording.js';
import type { Variant } from '../../story/paging.js';
import { hrefTo, stemOf } from '../file-names.js';
import { choiceHtml } from '../prose/choice.js';
import { stylesheet } from '../prose/stylesheet.js';
import type { Edition } from '../publication.js';
import { templateText } from '../templates.js';
import { batched, type Book } from './book.js';
import { puzzleStyles, renderBook, wholePage } from './frame.js';
import { inlineImages } from './inline-images.js';
import { Sections } from './sections.js';

export function htmlBook(edition: Edition): Book {
  const { story, paging } = edition;
  const variants = paging.reachable();
  const images = inlineImages(edition, variants);
  const idOf = (variant: Variant, part = 1): string => stemOf(story, variant) + (part > 1 ? `.part${part}` : '');
  const linkTo = (variant: Variant, part?: number): string => `#${hrefTo(idOf(variant, part))}`;
  const start = linkTo(variants[0]);
  const sections = new Sections(edition, {
    choice: (number, label, target) => choiceHtml(number, label, target && linkTo(target), story.settings.strings),
    image: images.tag,
  });

  function* styles(): Generator<string> {
    yield stylesheet(edition, images.addressOf);
    yield puzzleStyles(story);
    yield templateText('book/html.css');
    yield* images.rules();
  }

  function* body(): Generator<string> {
    yield renderBook('html-front', story, { cover: images.cover(), blurb: sections.blurb(), start });
    for (const variant of variants) {
      const parts = sections.parts(variant);
      for (let part = 1; part <= parts; part++) {
        const html = sections.html(variant, part, {
          again: start,
          next: part < parts ? linkTo(variant, part + 1) : undefined,
        });
        // The tabindex takes a screen reader to the new page.
        const attributes = `id="${idOf(variant, part)}"${sections.hooks(variant)} tabindex="-1"`;
        yield part === 1
          ? `<section ${attributes}>\n${html}</section>\n`
          : `<div ${attributes} class="continued">\n${html}</div>\n`;
      }
    }
    yield '</main>\n';
  }

  return {
    findings: [],
    size: count(variants.length, 'section'),
    chunks: () => batched(wholePage(story, styles(), body())),
  };
}
