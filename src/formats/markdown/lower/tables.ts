import { refuse } from '../../../diagnostics/refusal.js';
import { element, type ElementDetails, type Part } from '../../../story/parts.js';
import type { Node, NodeOf } from '../syntax/node.js';
import type { PageContext } from './page-context.js';

/** Short rows are filled up, so a small source can make a huge table. */
const MOST_CELLS = 500_000;

export function lowerTable(node: NodeOf<'table'>, context: PageContext, lowerWords: (cell: Node) => Part[]): Part {
  const { align, children } = node;
  if (align.length * children.length > MOST_CELLS)
    refuse('too-large', 'A table on this page passes the limit of 500,000 cells. Split it.');
  const rows = children.map((row, r) => {
    const { children: cells = [] } = row;
    if (cells.length > align.length) {
      context.report(
        'stray-text',
        'This row has more cells than the first, so the rest are dropped. Write \\| for a bar within a cell.',
        cells[align.length],
      );
    }
    const lowered = align.map((side, c) => {
      const details: ElementDetails = { header: r === 0, align: side ?? undefined };
      return element('cell', cells[c] ? lowerWords(cells[c]) : [], context.at(row), details);
    });
    return element('row', lowered, context.at(row));
  });
  return element('table', rows, context.at(node));
}
