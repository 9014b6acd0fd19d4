// Joins the trees of a page's pieces into one.
import { addAll } from '../folder.js';
import { matchAt } from './extents.js';
import { type Node, textNode } from './node.js';
import type { Piece } from './pieces.js';

/** The text that was parsed, and the offset in the page at which it lies. */
interface Parsed {
  readonly text: string;
  readonly at: number;
}

/** The blocks whose words can go on across each kind of joint. */
const GOES_ON: Record<Piece['joint'], string[]> = {
  gap: [],
  line: ['paragraph'],
  word: ['paragraph', 'heading', 'tableCell'],
};
const MARKER = /[ \t]*\d*(.)/y;

/** The sign that a list's items share, which decides whether another item belongs to it. */
function signOf(list: Node, { text, at }: Parsed): string | undefined {
  return matchAt(MARKER, text, list.at - at)?.[1];
}

function columnOf(node: Node, { text, at }: Parsed): number {
  return node.at - at - (node.at > at ? text.lastIndexOf('\n', node.at - at - 1) + 1 : 0);
}

/** The last node, its last child, and so on down to the last block. */
function lastBlocks(nodes: readonly Node[]): Node[] {
  const blocks: Node[] = [];
  for (
    let node = nodes.at(-1);
    node;
    node = /^(list|blockquote|table$|tableRow)/.test(node.type) ? node.children?.at(-1) : undefined
  )
    blocks.push(node);
  return blocks;
}

function append(to: Node[] = [], nodes: readonly Node[] = []): void {
  addAll(to, nodes);
}

/** Adds the nodes of the next piece to those so far. `isCut` says that the piece starts inside a block. */
export function graft(nodes: Node[], added: readonly Node[], piece: Piece, parsed: Parsed, isCut: boolean): void {
  const [first, ...rest] = added;
  if (!first) return;
  const open = isCut ? lastBlocks(nodes) : nodes.slice(-1);
  const outermost = open.at(0);
  const innermost = open.at(-1);
  const column = isCut ? columnOf(first, parsed) : 0;
  const isSameList = (node: Node): boolean =>
    node.type === 'list' &&
    signOf(node, parsed) === signOf(first, parsed) &&
    (!isCut || columnOf(node, parsed) <= column);
  const list = first.type === 'list' && open.findLast(isSameList);
  const table = piece.tableHead !== undefined && first.type === 'table' && open.find(({ type }) => type === 'table');
  const item = column > 0 && open.findLast((node) => node.type === 'listItem' && columnOf(node, parsed) < column);

  if (list && (!item || open.indexOf(list) > open.indexOf(item))) append(list.children, first.children);
  else if (table) append(table.children, first.children?.slice(1));
  else if (first.type === 'paragraph' && GOES_ON[piece.joint].includes(innermost?.type ?? '')) {
    append(innermost?.children, [...(piece.joint === 'line' ? [textNode('\n')] : []), ...(first.children ?? [])]);
  } else if (item) item.children?.push(first);
  else if (isCut && first.type === 'blockquote' && outermost?.type === 'blockquote') {
    graft(outermost.children ?? [], first.children ?? [], piece, parsed, true);
  } else nodes.push(first);
  append(item && piece.joint !== 'word' ? item.children : nodes, rest);
}
