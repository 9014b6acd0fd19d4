// The links between pages, as the map and the list of pages tell them apart.
import type { Facts } from '../../analysis/facts.js';
import { type LinkKind, pageLinks } from '../../analysis/page-links.js';
import type { RouteStep } from '../../diagnostics/finding.js';
import type { Graph } from '../../graph/graph.js';
import { BACK } from '../../runtime/program.js';
import { footerOf, type Page, pageOf, type Story } from '../../story/story.js';

/** An `open` one is a plain choice. The others are a `{goto}`, a `#back` link and a `#{variable}` link. */
export type WayKind = LinkKind | 'goto' | 'back' | 'named';

export interface Ways extends Graph {
  /** By edge. */
  readonly kinds: readonly WayKind[];
}

/** How the page leads to another, by its own words, those that it includes and the footer's. */
function meansOn(story: Story, page: Page): (to: Page) => WayKind {
  const owners = new Set([page, footerOf(story, page) ?? page]);
  const written = new Map<string, WayKind>();
  const vias = new Set<string>();
  for (const { body } of owners) {
    for (const { target } of body.includes) owners.add(pageOf(story, target));
    for (const { kind, target, via } of body.choices) {
      if (via !== undefined) vias.add(via);
      else if (written.get(target) !== 'open') written.set(target, kind === 'goto' ? 'goto' : 'open');
    }
  }
  return ({ id }) => written.get(id) ?? (vias.size === 1 && vias.has(BACK) ? 'back' : 'named');
}

export function waysOf(facts: Facts, win: readonly RouteStep[]): Ways {
  const { story } = facts;
  const links = pageLinks(facts, win);
  if (!story.pages.some(({ body }) => body.hasGoto || body.vias.length)) return links;
  const { first, edges } = links;
  const kinds: WayKind[] = [...links.kinds];
  for (const page of story.pages) {
    if (first[page.index] === first[page.index + 1]) continue;
    const meansTo = meansOn(story, page);
    for (let edge = first[page.index]; edge < first[page.index + 1]; edge++)
      if (kinds[edge] === 'open') kinds[edge] = meansTo(story.pages[edges[edge]]);
  }
  return { ...links, kinds };
}
