import type { PageKind } from '../../../analysis/facts.js';
import { countWords } from '../../../analysis/word-count.js';
import { grouped } from '../../../diagnostics/wording.js';
import { render } from '../../templates.js';
import { openingOf } from '../../titles.js';
import { MARKS } from '../marks.js';
import type { Section } from '../section.js';
import type { Subject } from '../subject.js';

const ON_INDEX = 60;

function noteOn(kind: PageKind): string {
  if (kind === 'page') return '';
  return ` <span class="tag is-${kind}">${kind === 'snippet' ? 'Only included' : MARKS[kind].name}</span>`;
}

export function pagesSection({ story, paging, refer, kinds, depths }: Subject): Section {
  const { pages } = story;
  function html(from: number, to: number): string {
    const rows: string[] = [];
    // Joined by hand: at a row for each page, this is the report's inner loop, and it has no text left to escape.
    for (let index = from; index < to; index++) {
      const page = pages[index];
      const depth = depths[index];
      const opening = index < ON_INDEX && openingOf(page);
      const name = refer.link(page) + noteOn(kinds[index]) + (opening ? ` <small>${refer.words(opening)}</small>` : '');
      rows.push(
        `<tr><th scope="row">${name}</th><td>${grouped(countWords(page.body.content))}</td><td>${depth < 0 ? '–' : grouped(depth)}</td><td>${grouped(paging.countVariants(page))}</td></tr>\n`,
      );
    }
    return render('report/pages', { rows: rows.join('') });
  }
  const intro =
    'Words count every branch and choice as written. Depth is the fewest choices from the start. Variants are the different ways that a page can read, or lead on.';
  return { id: 'pages', title: 'Pages', intro, rows: pages.length, onIndex: ON_INDEX, perFile: 1000, html };
}
