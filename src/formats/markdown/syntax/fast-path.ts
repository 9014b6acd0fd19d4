// A direct reader for ordinary prose and choices, many times quicker than remark. It gives exactly remark's tree or
// declines, and a property test holds it to that.
import { blockDirectiveEnd, directiveEnd } from '../../../language/extents.js';
import { matchAt } from '../../../match.js';
import { wikiLinkEnd } from './extents.js';
import { lettered } from '../../../language/letters.js';
import { type Node, textNode } from './node.js';

/** These can make code, an escape, a strikethrough or an indent. A search for each is quicker than one pattern. */
const UNSURE = ['\t', '\0', '`', '~', '\\'];
const PLAIN_START = /^(?:[^ #>+=:|<*_\d-]|(?:\*\*?|_)[^\s*_]|\d+[^\d.)])/;
const STARTS_A_WORD = lettered(String.raw`^[\p{L}\p{N}]`);
/** An `&` before a space starts no entity, and a `[` after the last `]` starts no link. */
const SPECIAL = /[{[\]*_<|]|&(?! )/g;
const SPECIAL_PAST_LINKS = /[{*_<|]|&(?! )/g;
const QUOTE = '> ';
const OTHER_MARKER = /^(?:[*+]|\d{1,9}[.)]) /;
const LINK = /\[([^[\]\n]*)\]\(([\w#./%-]+)\)/y;
/** A directive that a label leaves open, or that has quotes, may close past the end of the link. */
const MAY_RUN_ON = /["“”„'‘’]|\{[^}]*$/;
const EMPHASIS = /(?<=^|[\s("“‘—])(\*\*?|_)([^{[\]*_<&|]*[^\s{[\]*_<&|])\1(?=$|[ \n.,;:!?)"”’—])/y;

/** Adds the node that starts at a special character, and gives where it ends, or -1. */
function addInline(nodes: Node[], text: string, i: number, base: number): number {
  const at = base + i;
  if (text[i] === '{') {
    const end = Math.max(directiveEnd(text, i), i + 1);
    nodes.push({ type: 'directive', at, value: text.slice(i, end) });
    return end;
  }
  if (text[i] !== '[') {
    const match = matchAt(EMPHASIS, text, i);
    if (!match || !STARTS_A_WORD(match[2]).test(match[2])) return -1;
    nodes.push({ type: match[1] === '**' ? 'strong' : 'emphasis', at, children: [textNode(match[2])] });
    return i + match[0].length;
  }
  if (text[i - 1] === '!') return -1;
  if (text[i + 1] === '[') {
    const end = wikiLinkEnd(text, i);
    nodes.push({ type: 'wikiLink', at, value: text.slice(i, end) });
    return end;
  }
  const link = matchAt(LINK, text, i);
  const children = link && !(link[1].includes('{') && MAY_RUN_ON.test(link[1])) && inlines(link[1], at + 1);
  if (!children) return -1;
  nodes.push({ type: 'link', at, children, url: link[2] });
  return i + link[0].length;
}

function inlines(text: string, base: number): Node[] | undefined {
  const nodes: Node[] = [];
  const lastBracket = text.includes(']') ? text.lastIndexOf(']') : -1;
  let done = 0;
  while (done < text.length) {
    const special = done > lastBracket ? SPECIAL_PAST_LINKS : SPECIAL;
    special.lastIndex = done;
    const next = special.test(text) ? special.lastIndex - 1 : text.length;
    if (next > done) nodes.push(textNode(text.slice(done, next)));
    done = next < text.length ? addInline(nodes, text, next, base) : next;
    if (done < 0) return undefined;
  }
  return nodes;
}

function paragraph(text: string, at: number): Node | undefined {
  const children = inlines(text, at);
  return children && { type: 'paragraph', at, children };
}

function withoutQuoteMarks(node: Node): void {
  if (node.value) node.value = node.value.replaceAll(`\n${QUOTE}`, '\n');
  node.children?.forEach(withoutQuoteMarks);
}

/** A quote of one paragraph, each of whose lines is marked. */
function quote(text: string, at: number): Node | undefined {
  const node = paragraph(text.slice(QUOTE.length), at + QUOTE.length);
  if (node) withoutQuoteMarks(node);
  return node && { type: 'blockquote', at, children: [node] };
}

/** Reads blocks that lie at the offset `base` in their page, if they are all plain. */
export function parseFast(text: string, base: number): Node[] | undefined {
  if (UNSURE.some((sign) => text.includes(sign))) return undefined;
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
      const node = (inQuote ? quote : paragraph)(text.slice(paragraphStart, at - 1), base + paragraphStart);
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
      const node = PLAIN_START.test(words) && paragraph(words, base + at + marker.length);
      if (!node) return undefined;
      if (!items || sign !== marker.at(-2)) {
        const list: Node = { type: 'list', at: base + at, children: (items = []) };
        if (marker.length > 2) list.start = parseInt(marker, 10);
        nodes.push(list);
        sign = marker.at(-2);
      }
      items.push({ type: 'listItem', at: base + at, children: [node] });
    }
  }
  return nodes;
}
