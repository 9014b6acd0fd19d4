// A direct reader for ordinary prose and choices, many times quicker than remark. It gives exactly remark's tree or
// declines, and a property test holds it to that.
import { blockDirectiveEnd } from '../../../language/extents.js';
import { type Definitions, normalLabel } from './definitions.js';
import { DEFINITION, inlines } from './fast-inlines.js';
import { table } from './fast-table.js';
import type { Node } from './node.js';

const PLAIN_START = /^(?!```|~~~|\[(?:[^[\]\\]|\\.)*(?:\]:|\\?$))(?:[^ #>+=:|<*_\d-]|(?:\*\*?|_)[^\s*_]|\d+[^\d.)])/s;
const QUOTE = '> ';
const OTHER_MARKER = /^(?:[*+]|\d{1,9}[.)]) /;

function paragraph(text: string, at: number, definitions?: Definitions): Node | undefined {
  const children = inlines(text, at, definitions);
  return children && { type: 'paragraph', at, children };
}

function withoutQuoteMarks(node: Node): void {
  if (node.value) node.value = node.value.replaceAll(`\n${QUOTE}`, '\n');
  node.children?.forEach(withoutQuoteMarks);
}

/** A quote of one paragraph, each of whose lines is marked. */
function quote(text: string, at: number, definitions?: Definitions): Node | undefined {
  const node = paragraph(text.slice(QUOTE.length), at + QUOTE.length, definitions);
  if (node && text.includes('\n')) withoutQuoteMarks(node);
  return node && { type: 'blockquote', at, children: [node] };
}

/** A definition on each line, all of them known already. */
function definitionRun(text: string, at: number, definitions?: Definitions): Node | undefined {
  const isKnown = (line: string): boolean => definitions?.has(normalLabel(DEFINITION.exec(line)?.[1] ?? '')) ?? false;
  return text.split('\n').every(isKnown) ? { type: 'definition', at } : undefined;
}

/** The reader for a block that starts with this line and runs to the next blank one, if it is such a block. */
function wholeBlockReader(line: string): typeof table | undefined {
  if (line[0] === '|') return table;
  return line[0] === '[' && DEFINITION.test(line) ? definitionRun : undefined;
}

function blockEnd(text: string, at: number): number {
  const end = text.indexOf('\n\n', at);
  return end >= 0 ? end : text.length - Number(text.endsWith('\n'));
}

/** Reads blocks that lie at the offset `base` in their page, if they are all plain. */
export function parseFast(text: string, base: number, definitions?: Definitions): Node[] | undefined {
  if (text.includes('\t') || text.includes('\0')) return undefined;
  const nodes: Node[] = [];
  let items: Node[] | undefined;
  let sign: string | undefined;
  let paragraphStart = -1;
  let inQuote = false;
  let afterItem = false;

  for (let at = 0, end; at <= text.length + 1; at = end + 1) {
    end = text.indexOf('\n', at);
    if (end < 0) end = Math.max(at, text.length);
    const line = text.slice(at, end);
    if (line.startsWith(' ') || line.endsWith(' ')) return undefined;
    const readBlock = paragraphStart < 0 && !afterItem && wholeBlockReader(line);
    if (readBlock) {
      end = blockEnd(text, at);
      const node = readBlock(text.slice(at, end), base + at, definitions);
      if (!node) return undefined;
      if (node.type !== 'definition' || nodes.at(-1)?.type !== 'definition') nodes.push(node);
      items = undefined;
      continue;
    }
    const isDirective = line[0] === '{' && blockDirectiveEnd(text, at) >= 0;
    const marker = line.startsWith('- ') ? '- ' : line ? OTHER_MARKER.exec(line)?.[0] : undefined;
    const isItem = marker !== undefined;
    // Whether a number can break into a paragraph depends on which it is.
    if (isItem && marker.length > 2 && paragraphStart >= 0) return undefined;
    if (line && !isDirective && !isItem) {
      const isQuoted = line.startsWith(QUOTE);
      if (paragraphStart < 0) {
        paragraphStart = at;
        inQuote = isQuoted;
      }
      if (afterItem || isQuoted !== inQuote) return undefined;
      if (!PLAIN_START.test(isQuoted ? line.slice(QUOTE.length) : line)) return undefined;
      items = undefined;
      continue;
    }
    if (paragraphStart >= 0) {
      const node = (inQuote ? quote : paragraph)(
        text.slice(paragraphStart, at - 1),
        base + paragraphStart,
        definitions,
      );
      if (!node || (inQuote && line)) return undefined;
      nodes.push(node);
      paragraphStart = -1;
    }
    afterItem = isItem;
    if (isDirective) {
      nodes.push({ type: 'directive', at: base + at, value: line });
      items = undefined;
    } else if (isItem) {
      const words = line.slice(marker.length);
      const node = PLAIN_START.test(words) && paragraph(words, base + at + marker.length, definitions);
      if (!node) return undefined;
      const item: Node = { type: 'listItem', at: base + at, children: [node] };
      if (marker.length > 2) item.number = parseInt(marker, 10);
      if (!items || sign !== marker.at(-2)) {
        const list: Node = { type: 'list', at: base + at, children: (items = []) };
        if (marker.length > 2) list.start = item.number;
        nodes.push(list);
        sign = marker.at(-2);
      }
      items.push(item);
    }
  }
  return nodes;
}
