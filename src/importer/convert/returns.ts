// `#back` passes over every page that has such a link itself. Twine's go back by one passage, whatever that holds.
import { call, value, variable } from '../terms.js';
import { everyNode, left, type Node, rewrite, set, targetOf, when } from '../tree.js';
import type { Draft } from './draft.js';
import { BEFORE, goesBack, HERE } from './places.js';

const isUndo = (node: Node): boolean =>
  node.kind === 'goto' && goesBack(node) && /undo|<<back|\.backward/i.test(node.source);

/** An undo that came back to where it started would be a trap, so the second in a row is a plain `#back`. */
function byOne(node: Node): Node {
  const jump = node.kind === 'click' ? node.body.at(-1) : undefined;
  if (node.kind !== 'click' || jump?.kind !== 'goto' || !goesBack(jump)) return node;
  const forget = isUndo(jump) ? [set(HERE, value(''))] : [];
  const link = { ...node, body: [...node.body.slice(0, -1), ...forget, { ...jump, to: variable(BEFORE) }] };
  return forget.length ? when(call('!=', variable(BEFORE), value('')), [link], [node]) : link;
}

/** Where one page with a way back leads to another, the second keeps the name of the first. */
export function nestReturns(draft: Draft): void {
  if (!draft.every('goto').some(goesBack)) return;
  const included = draft.included();
  const pages = [...draft.pages.values()];
  const returning = pages.filter(({ name, nodes }) => !included.has(name) && everyNode(nodes).some(goesBack));
  const frame = pages.filter(
    ({ name }) => name === draft.footer || [draft.headers, draft.sidebars].some((all) => all.includes(name)),
  );
  const nested = new Set(
    [...returning, ...(returning.length > 1 ? frame : [])].flatMap(({ name, nodes }) =>
      everyNode(nodes).flatMap((node) => (node.kind === 'goto' && targetOf(node) !== name ? targetOf(node) : [])),
    ),
  );
  const undo = draft.allButText().find(isUndo);
  if (undo?.kind === 'goto' && draft.allButText().some(({ kind }) => kind === 'set'))
    draft.notes.push(left('undo', undo.source));
  for (const page of returning) if (nested.has(page.name)) page.nodes = rewrite(page.nodes, byOne);
}
