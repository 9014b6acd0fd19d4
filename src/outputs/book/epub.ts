// EPUB 3. Each variant is a file of its own, which is what makes an e-reader start a new screen.
import { createHash } from 'node:crypto';
import { count } from '../../diagnostics/wording.js';
import type { Variant } from '../../story/paging.js';
import type { Settings } from '../../story/settings.js';
import { choiceHtml } from '../prose/choice.js';
import { imageTag } from '../prose/html.js';
import type { Edition } from '../publication.js';
import { templateText } from '../templates.js';
import { archive, type Entry } from './archive.js';
import type { Book } from './book.js';
import { type EpubImage, epubImages, unsupportedImages } from './epub-images.js';
import { bookStyles, renderBook } from './frame.js';
import { bookOrder, numbersOf } from './numbering.js';
import { Sections } from './sections.js';

interface Screen {
  /** Its file is `ID.xhtml`. */
  readonly id: string;
  readonly body: () => string;
}

/** Of this project's name-based UUIDs. */
const NAMESPACE = Buffer.from('130c1527f158423fab7edeaa485faf77', 'hex');

/** A version 5 UUID. It outlasts edits to the story, so a library takes a new edition for the same book. */
function identifier({ title, author = '', lang }: Settings): string {
  const bytes = createHash('sha1').update(NAMESPACE).update([title, author, lang].join('\n')).digest();
  bytes[6] = (bytes[6] & 0x0f) | 0x50;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  return `urn:uuid:${bytes.toString('hex', 0, 16).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')}`;
}

function screensOf(edition: Edition, variants: readonly Variant[], images: ReadonlyMap<string, EpubImage>): Screen[] {
  const { story } = edition;
  const { cover, title, strings } = story.settings;
  const numberOf = numbersOf(variants);
  const idOf = (variant: Variant, part = 1): string => `s${numberOf(variant)}${part > 1 ? `-${part}` : ''}`;
  const linkTo = (variant: Variant, part?: number): string => `${idOf(variant, part)}.xhtml`;
  const start = linkTo(variants[0]);
  const picture = (path: string): string => (images.get(path) as EpubImage).href;
  const sections = new Sections(edition, {
    choice: (number, label, target) => choiceHtml(number, label, target && linkTo(target), strings),
    image: (image) => imageTag(image, picture(image.path)),
  });

  const screens: Screen[] = [];
  if (cover) {
    const image = imageTag({ kind: 'image', path: cover, alt: title }, picture(cover));
    screens.push({ id: 'cover', body: () => `<div class="jacket" epub:type="cover">${image}</div>\n` });
  }
  const howToPlay = strings.howToPlayEbook;
  screens.push({ id: 'title', body: () => renderBook('front', story, { blurb: sections.blurb(), howToPlay, start }) });
  for (const variant of variants) {
    const parts = sections.parts(variant);
    for (let part = 1; part <= parts; part++) {
      const options = { again: start, next: part < parts ? linkTo(variant, part + 1) : undefined };
      const body = (): string =>
        `<section${sections.hooks(variant)}>\n${sections.html(variant, part, options)}</section>\n`;
      screens.push({ id: idOf(variant, part), body });
    }
  }
  return screens;
}

export function epubBook(edition: Edition): Book {
  const { story } = edition;
  const { settings } = story;
  const variants = bookOrder(edition).filter(({ page }) => edition.paging.countVariants(page) > 0);
  const byPath = epubImages(edition, variants);
  const images = [...byPath.values()];
  const cover = byPath.get(settings.cover ?? '');
  const screens = screensOf(edition, variants, byPath);
  const needsStandIn = images.some(({ supported }) => !supported);

  const file = (name: string, content: Entry['content']): Entry => ({ path: `book/${name}`, content });
  const page = (name: string, body: () => string): Entry =>
    file(`${name}.xhtml`, () => renderBook('epub-page', story, { body: body() }));
  const contents = { identifier: identifier(settings), screens, images, cover, needsStandIn };
  const entries: Entry[] = [
    { path: 'mimetype', content: () => 'application/epub+zip', stored: true },
    { path: 'META-INF/container.xml', content: () => templateText('book/container.xml') },
    file('package.opf', () => renderBook('epub-package', story, contents)),
    file('style.css', () => bookStyles(story, 'epub')),
    page('contents', () => renderBook('epub-contents', story)),
    ...screens.map(({ id, body }) => page(id, body)),
    ...images.map(({ href, content }) => file(href, content)),
    ...(needsStandIn ? [file('images/stand-in.svg', () => templateText('book/stand-in.svg'))] : []),
  ];
  return {
    findings: unsupportedImages(byPath),
    size: count(variants.length, 'section'),
    remark:
      cover?.type === 'image/svg+xml'
        ? 'Its cover is an SVG image. For an e-book shop, use a JPEG or PNG one.'
        : undefined,
    chunks: () => archive(entries),
  };
}
