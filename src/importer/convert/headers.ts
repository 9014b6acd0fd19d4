// A header stands above the passage that the reader is on, and not above one that is included in that.
import { GAP, type Node, targetOf } from '../tree.js';
import type { Draft, DraftPage } from './draft.js';
import { destinations } from './endings.js';
import { include } from './pages.js';
import { possibleTexts } from './targets.js';

/** A page that is both arrived at and included is parted from its text. */
export function unframeIncluded(draft: Draft): void {
  if (!draft.headers.length) return;
  const jumps = draft.every('goto');
  const arrivedAt = new Set([draft.start, ...destinations(jumps, possibleTexts(draft))]);
  const parted = new Map<string | undefined, { page: DraftPage; above: Node[]; inner: string }>();
  for (const name of draft.included()) {
    const page = draft.pages.get(name);
    if (!page?.framed) continue;
    const at = page.nodes.findIndex((node) => node.kind === 'include' && targetOf(node) === draft.headers.at(-1));
    const above = page.nodes.slice(0, at + 1);
    page.nodes = page.nodes.slice(at + 1);
    if (!arrivedAt.has(name)) continue;
    parted.set(name, { page, above, inner: draft.add({ name: `${name} text`, tags: [], nodes: page.nodes }).name });
  }
  if (!parted.size) return;
  draft.rewrite((node) => {
    const inner = node.kind === 'include' && parted.get(targetOf(node))?.inner;
    return inner ? include(inner) : node;
  });
  for (const { page, above, inner } of parted.values()) page.nodes = [...above, GAP, include(inner)];
}
