// What the panel says about the page that it is on.
import type { Report } from '../analysis/report.js';
import type { Finding } from '../diagnostics/finding.js';
import { describePlace, positionOf } from '../diagnostics/place.js';
import { count, grouped } from '../diagnostics/wording.js';
import type { Variant } from '../story/paging.js';
import { hrefTo } from '../outputs/file-names.js';
import type { Edition } from '../outputs/publication.js';
import { pageFile } from '../outputs/site/paths.js';
import { shelfDirectory } from '../outputs/site/shelf.js';
import { render } from '../outputs/templates.js';
import { titleOf } from '../outputs/titles.js';
import { type Page, placeOn } from '../story/story.js';
import type { Answer } from './analyst-thread.js';
import type { Spot } from './draft.js';
import { findingList } from './notices.js';
import type { Standing } from './protocol.js';

const SHOWN = { steps: 30, values: 100, pages: 12 };

export const baseOf = (name: string): string => (name ? `/${hrefTo(name)}/` : '/');

export const hrefOf = (name: string, { story }: Edition, variant: Variant): string =>
  `${baseOf(name)}pages/${hrefTo(pageFile(story, variant))}`;

function reportOn(directory: string, report: Answer['report']): Report | undefined {
  if (!report || !('stories' in report)) return report;
  return Object.entries(report.stories).find(([name]) => shelfDirectory(name) === directory)?.[1];
}

function findingsOn(page: Page, { story }: Edition, findings: readonly Finding[]): Finding[] {
  const lineOf = (each: Page): number => positionOf(placeOn(each)).line;
  const next = story.pages.at(page.index + 1);
  const first = lineOf(page);
  const isLast = next?.source !== page.source || next.role === 'placeholder';
  const end = page.role === 'placeholder' ? first + 1 : isLast ? Infinity : lineOf(next);
  return findings.filter(
    (each) => each.page === page.id || (each.file === page.source.file && each.line >= first && each.line < end),
  );
}

export function panelFor(
  spot: Spot,
  graph: Edition,
  analysis: Answer | undefined,
  isChecking: boolean,
): Standing['panel'] {
  const { name, variant } = spot;
  const { report, fault } = analysis ?? {};
  const all = reportOn(name, report)?.findings ?? [];
  const here = variant ? findingsOn(variant.page, graph, all) : all;
  const details = render('preview/panel', {
    title: variant ? titleOf(variant.page) : graph.story.settings.title,
    source: variant && describePlace(placeOn(variant.page)),
    isUnwritten: variant?.page.role === 'placeholder',
    status: fault ?? (isChecking ? 'Checking…' : !here.length && (variant ? 'None on this page.' : 'None.')),
    findings: here.length ? findingList(here) : '',
    elsewhere: all.length > here.length && grouped(all.length - here.length),
    report: `${baseOf(name)}report/index.html`,
    values: [],
  });
  return { summary: here.length ? count(here.length, 'finding') : '', details };
}

/** Links to the pages whose titles or ids have these words, an exact match first. */
export function pageLinks(name: string, graph: Edition, words: string): string {
  const wanted = words.trim().normalize().toLowerCase();
  const namesOf = (page: Page): string[] => [page.id.toLowerCase(), titleOf(page).toLowerCase()];
  const isExact = (page: Page): number => Number(namesOf(page).includes(wanted));
  const found = graph.story.pages.filter(
    (page) => page.role !== 'snippet' && namesOf(page).some((each) => each.includes(wanted)),
  );
  const pages = [...found.filter(isExact), ...found.filter((page) => !isExact(page))]
    .slice(0, SHOWN.pages)
    .map((page) => {
      // As a reader would first meet it.
      const variant = graph.paging.nearest(page);
      return { title: titleOf(page), href: hrefOf(name, graph, variant) };
    });
  return render('preview/pages', { pages, more: found.length > SHOWN.pages && grouped(found.length - SHOWN.pages) });
}
