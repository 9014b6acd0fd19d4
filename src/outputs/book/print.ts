// A gamebook for paper.
import { finding, type Finding } from '../../diagnostics/finding.js';
import { count, grouped } from '../../diagnostics/wording.js';
import type { Paging, Variant } from '../../story/paging.js';
import { placeOn } from '../../story/story.js';
import { shownTitle } from '../prose/page.js';
import type { Edition } from '../publication.js';
import { batched, type Book, type BookOptions } from './book.js';
import { bookStyles, renderBook, wholePage } from './frame.js';
import { inlineImages } from './inline-images.js';
import { bookOrder, numbersOf } from './numbering.js';
import { paperRolls } from './paper-rolls.js';
import { blurbOf, inSentences } from './sections.js';
import { sectionsOf } from './sheet-sections.js';

const MANY_SECTIONS = 1000;

function thickness({ story, paging }: Edition<Paging>, variants: readonly Variant[]): Finding[] {
  if (variants.length <= MANY_SECTIONS) return [];
  const { advice, place } =
    paging.mode === 'compiled' && new Set(variants.map(({ page }) => page)).size <= MANY_SECTIONS
      ? paging.blame()
      : { advice: 'Split the story into volumes, or use --format epub.', place: placeOn(story.start) };
  const problem = `The book has ${grouped(variants.length)} sections, and more than ${grouped(MANY_SECTIONS)} are hard to bind and to leaf through.`;
  return [finding('many-sections', `${problem} ${advice}`, place)];
}

/** A table or a drawing with more columns than these is too wide for half a page. */
const WIDEST = { table: 4, text: 48 };

function isWide(html: string): boolean {
  const isWideText = ([, columns]: string[]): boolean => Number(columns) > WIDEST.text;
  const isWideRow = ([, row]: string[]): boolean => row.split(/<t[hd][ >]/).length - 1 > WIDEST.table;
  return (
    [...html.matchAll(/ style="--columns: (\d+)"/g)].some(isWideText) ||
    [...html.matchAll(/<table><thead>\n(.*)/g)].some(isWideRow)
  );
}

export function printBook(edition: Edition<Paging>, { paper }: BookOptions): Book {
  const { story } = edition;
  const { strings } = story.settings;
  const variants = bookOrder(edition);
  const numberOf = numbersOf(variants);
  const images = inlineImages(edition, variants);
  const rolls = paperRolls(edition, variants);
  const href = (variant: Variant): string => `#s${numberOf(variant)}`;

  function* styles(): Generator<string> {
    yield bookStyles(story, 'print');
    if (paper) yield `@page { size: ${paper}; }\n`;
    yield* images.rules();
  }

  function* body(): Generator<string> {
    const sections = sectionsOf(edition, { kind: 'print', href, numberOf, sheet: '#sheet', image: images.tag });
    const blurb = blurbOf(story, sections);
    const sheet = sections.adventureSheet?.();
    const howToPlay = inSentences([sheet ? strings.sheetHowToPlay : strings.howToPlay, ...rolls.advice], strings);
    yield `<main>\n${renderBook('front', story, { cover: images.cover(), blurb, howToPlay, start: '#s1' })}`;
    if (sheet) yield `<div id="sheet" class="adventure-sheet">\n${sheet}</div>\n`;
    yield '<div class="sections">\n';
    for (const variant of variants) {
      const number = numberOf(variant);
      const title = variant.page.title && shownTitle(story, variant.page);
      const heading = `<h1><b>${number}</b>${title ? ` ${sections.prose.text(title)}` : ''}</h1>\n`;
      const { hooks, html } = sections.write(variant, 1, heading);
      yield `<section id="s${number}"${hooks} data-section="${number}"${isWide(html) ? ' class="wide"' : ''}>\n${html}`;
      for (let part = 2; part <= sections.parts(variant); part++) yield sections.write(variant, part, '').html;
      yield '</section>\n';
    }
    yield '</div>\n';
    if (rolls.table) yield `<div class="random">\n${rolls.table}</div>\n`;
    yield '</main>\n';
  }

  return {
    findings: [...thickness(edition, variants), ...rolls.findings],
    size: count(variants.length, 'section'),
    remark: 'Open it in a browser to print it, or to save it as a PDF.',
    chunks: () => batched(wholePage(story, styles(), body())),
  };
}
