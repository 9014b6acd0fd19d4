// A gamebook for paper. Each variant is a section of its own, so the numbers do the remembering.
import { finding, type Finding } from '../../diagnostics/finding.js';
import { count, grouped } from '../../diagnostics/wording.js';
import type { Variant } from '../../story/paging.js';
import { fill, type Strings } from '../../strings/strings.js';
import { placeOn } from '../../story/story.js';
import { escapeText } from '../escape.js';
import { choiceHtml } from '../prose/choice.js';
import type { Edition } from '../publication.js';
import { batched, type Book } from './book.js';
import { bookStyles, renderBook, wholePage } from './frame.js';
import { inlineImages } from './inline-images.js';
import { bookOrder, numbersOf } from './numbering.js';
import { Sections } from './sections.js';

const MANY_SECTIONS = 1000;

function thickness({ story, paging }: Edition, variants: readonly Variant[]): Finding[] {
  if (variants.length <= MANY_SECTIONS) return [];
  const { advice, place } =
    new Set(variants.map(({ page }) => page)).size <= MANY_SECTIONS
      ? paging.blame()
      : { advice: 'Split the story into volumes, or use --format epub.', place: placeOn(story.start) };
  const problem = `The book has ${grouped(variants.length)} sections, and more than ${grouped(MANY_SECTIONS)} are hard to bind and to leaf through.`;
  return [finding('many-sections', `${problem} ${advice}`, place)];
}

/** The brackets are text, so they survive in a word processor. A menu hides them. */
function turnTo(section: number, strings: Strings): string {
  const words = fill(escapeText(strings.turnTo), { section: `<b>${section}</b>` });
  return `<span class="turn"><span>(</span>${words}<span>)</span></span>`;
}

export function printBook(edition: Edition): Book {
  const { story } = edition;
  const { strings } = story.settings;
  const variants = bookOrder(edition);
  const numberOf = numbersOf(variants);
  const images = inlineImages(edition, variants);
  const sections = new Sections(edition, {
    choice(number, label, target) {
      if (!target) return choiceHtml(number, label, undefined, strings);
      const section = numberOf(target);
      return choiceHtml(number, `<span>${label}</span> ${turnTo(section, strings)}`, `#s${section}`, strings);
    },
    image: images.tag,
    // Paper cannot unfold, so the solution is printed upside down.
    puzzle: (html) => html.replace('<details', '<details open'),
  });

  function* styles(): Generator<string> {
    yield bookStyles(story, 'print');
    yield* images.rules();
  }

  function* body(): Generator<string> {
    const front = { cover: images.cover(), blurb: sections.blurb(), howToPlay: strings.howToPlay, start: '#s1' };
    yield `<main>\n${renderBook('front', story, front)}<div class="sections">\n`;
    for (const variant of variants) {
      const number = numberOf(variant);
      const { title } = variant.page;
      const heading = `<h1><b>${number}</b>${title ? ` ${escapeText(title)}` : ''}</h1>\n`;
      yield `<section id="s${number}"${sections.hooks(variant)} data-section="${number}">\n`;
      for (let part = 1; part <= sections.parts(variant); part++)
        yield sections.html(variant, part, { heading: part === 1 ? heading : '' });
      yield '</section>\n';
    }
    yield '</div>\n</main>\n';
  }

  return {
    findings: thickness(edition, variants),
    size: count(variants.length, 'section'),
    remark: 'Open it in a browser to print it, or to save it as a PDF.',
    chunks: () => batched(wholePage(story, styles(), body())),
  };
}
