// The tables of the fast path: those whose every row starts and ends with a bar.
import type { Definitions } from './definitions.js';
import { enclosedInlines } from './fast-inlines.js';
import type { Node, NodeOf } from './node.js';

const RULE_CELL = /^ *(:?)-+(:?) *$/;

const isRow = (line: string): boolean => line.length > 2 && line[0] === '|' && line.endsWith('|');
const cellsOf = (line: string): string[] => line.slice(1, -1).split('|');

function row(line: string, at: number, definitions?: Definitions): Node | undefined {
  const children: Node[] = [];
  let bar = at;
  for (const cell of cellsOf(line)) {
    let [from, to] = [0, cell.length];
    while (cell[from] === ' ') from++;
    while (to > from && cell[to - 1] === ' ') to--;
    const words = enclosedInlines(cell.slice(from, to), bar + 1 + from, definitions);
    if (!words) return undefined;
    children.push({ type: 'tableCell', at: bar, children: words });
    bar += cell.length + 1;
  }
  return { type: 'tableRow', at, children };
}

export function table(text: string, at: number, definitions?: Definitions): Node | undefined {
  const lines = text.split('\n');
  if (lines.length < 2 || !lines.every(isRow) || text.includes('\\|')) return undefined;
  const align: NodeOf<'table'>['align'] = [];
  for (const cell of cellsOf(lines[1])) {
    const [isRule, left, right] = RULE_CELL.exec(cell) ?? [];
    if (!isRule) return undefined;
    align.push(left && right ? 'center' : left ? 'left' : right ? 'right' : null);
  }
  const children: Node[] = [];
  for (let i = 0, start = at; i < lines.length; start += lines[i++].length + 1) {
    if (i === 1) continue;
    const node = row(lines[i], start, definitions);
    if (!node) return undefined;
    children.push(node);
  }
  return children[0].children?.length === align.length ? { type: 'table', at, children, align } : undefined;
}
