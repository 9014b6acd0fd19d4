import { EMPTY_BODY } from './body.js';
import {
  type Manuscript,
  type Mention,
  type Page,
  placeOn,
  type Story,
  type Variable,
  visitedName,
  type WrittenPage,
} from './story.js';

type Draft = { -readonly [Key in keyof Page]: Page[Key] };

/** A mention of a page that does not exist. */
export interface Gap extends Mention {
  readonly from?: string;
}

function hiddenVariables(pages: readonly Page[]): Variable[] {
  const variables: Variable[] = [];
  for (const page of pages) {
    if (!page.visited && !page.body.onces.length) continue;
    const shared = { start: false, place: placeOn(page) };
    const name = page.title ?? page.id;
    if (page.visited) variables.push({ ...shared, name: page.visited, origin: 'visited', label: `visited("${name}")` });
    page.body.onces.forEach((once, i) =>
      variables.push({ ...shared, name: once, origin: 'once', label: `{once} number ${i + 1} on "${name}"` }),
    );
  }
  return variables;
}

export interface Assembly {
  readonly story: Story;
  readonly gaps: readonly Gap[];
}

/** Tells the pages whose choices need no following, because they led to no gap and no snippet in the earlier story. */
function settledIn(
  earlier: Assembly | undefined,
  pages: readonly Page[],
  included: Iterable<Page>,
): (page: Page) => boolean {
  const old = earlier?.story.pages ?? [];
  const hasSameIds =
    (old.at(pages.length)?.role ?? 'placeholder') === 'placeholder' &&
    pages.every(({ id }, i) => id === old[i]?.id && old[i].role !== 'placeholder');
  if (
    !earlier ||
    !hasSameIds ||
    [...included].some(({ index, role }) => role === 'page' && old[index].role !== 'snippet')
  )
    return () => false;
  const withGaps = new Set(earlier.gaps.map(({ from }) => from));
  return ({ id, body, index }) => body === old[index].body && !(withGaps.size && withGaps.has(id));
}

/**
 * Joins a manuscript's pages, of which there is at least one, into a story. Each missing page gets a placeholder.
 * That of the save before, `earlier`, only makes it quicker.
 */
export function assemble(manuscript: Manuscript, earlier?: Assembly): Assembly {
  const pages: Draft[] = [];
  const pageById = new Map<string, Draft>();
  const gaps: Gap[] = [];
  let pieces = 0;

  function add({ id, title, source, offset, body }: WrittenPage, role: Page['role']): Draft {
    const page = { id, title, source, offset, body, index: pages.length, role, firstPiece: pieces, visited: undefined };
    pieces += body.pieces;
    pages.push(page);
    pageById.set(id, page);
    return page;
  }
  function missing(gap: Gap): Draft {
    gaps.push(gap);
    return pageById.get(gap.name) ?? add({ id: gap.name, ...gap.place, body: EMPTY_BODY }, 'placeholder');
  }
  function written(id: string): Draft | undefined {
    const page = pageById.get(id);
    return page?.role === 'placeholder' ? undefined : page;
  }
  const find = (from: Page, { target, at }: { target: string; at: number }): Draft =>
    written(target) ?? missing({ name: target, place: placeOn(from, at), from: from.id });
  const named = (mention: Mention): Draft => written(mention.name) ?? missing(mention);

  const authored = manuscript.pages.map((page) => add(page, 'page'));
  const footer = manuscript.footer && named(manuscript.footer);
  // Authors often write the footer first.
  const start = manuscript.start ? named(manuscript.start) : (authored.find((page) => page !== footer) ?? pages[0]);
  const included = new Set(footer ? [footer] : []);
  for (const page of authored) for (const include of page.body.includes) included.add(find(page, include));
  included.delete(start);
  const isSettled = settledIn(earlier, authored, included);
  for (const page of authored) {
    if (!isSettled(page)) for (const choice of page.body.choices) included.delete(find(page, choice));
    for (const visit of page.body.visits) find(page, visit).visited = visitedName(visit.target);
  }
  for (const page of included) if (page.role === 'page') page.role = 'snippet';

  const variables = [...manuscript.variables, ...hiddenVariables(pages)];
  const slots = new Map(variables.map(({ name }, slot) => [name, slot]));
  const { traits, settings, blurb } = manuscript;
  return { story: { traits, settings, pages, pageById, start, footer, variables, slots, blurb, pieces }, gaps };
}
