// Quotes, and Obsidian's callouts: quotes that start with "[!kind] Title".
import { element, isProse, type Part, type Prose } from '../../../story/parts.js';
import { wordsOf } from '../../../story/words.js';
import { type Node, type NodeOf, textNode } from '../syntax/node.js';
import type { Lower } from './choices.js';
import type { PageContext } from './page-context.js';

const CALLOUT = /^\[!([^\s[\]|]{1,100})(?:\|[^\n[\]]*)?\]([+-]?)[ \t]*/;

const withoutEmptyText = (nodes: Node[]): Node[] => nodes.filter(({ type, value }) => type !== 'text' || value);

/** The words of the first line, and those below it. */
function splitAtLineEnd(words: readonly Node[]): Node[][] {
  const i = words.findIndex(({ type, value }) => type === 'break' || (type === 'text' && value.includes('\n')));
  if (i < 0) return [withoutEmptyText([...words]), []];
  const [above, ...below] = (words[i].value ?? '').split('\n');
  const lines = [
    [...words.slice(0, i), textNode(above)],
    [textNode(below.join('\n')), ...words.slice(i + 1)],
  ];
  return lines.map(withoutEmptyText);
}

export function lowerQuote(
  node: NodeOf<'blockquote'>,
  context: PageContext,
  lowerBlocks: Lower,
  lowerWords: (paragraph: Node) => Part[],
): Part {
  const at = context.at(node);
  const first = node.children.at(0);
  const opening = first?.type === 'paragraph' ? first.children[0] : undefined;
  const mark = opening?.type === 'text' && CALLOUT.exec(opening.value);
  // With a backslash before it, the mark is not where the paragraph starts.
  if (!first?.children || !mark || context.locate('[!', first) !== first.at)
    return element('quote', lowerBlocks(node.children), at);

  const [written, kind, fold] = mark;
  const [title, words] = splitAtLineEnd([textNode(mark.input.slice(written.length)), ...first.children.slice(1)]);
  const caption = title.length
    ? lowerWords({ ...first, children: title })
    : [kind[0].toUpperCase() + kind.slice(1).toLowerCase()];
  const body = lowerBlocks([...(words.length ? [{ ...first, children: words }] : []), ...node.children.slice(1)]);
  // A reveal's label is plain words, so a title with logic, a link or a footnote stays open.
  const folds = fold === '-' && body.length > 0 && caption.every(isPlain);
  const children = folds
    ? [element('reveal', body, at, { title: wordsOf(caption as Prose[]) })]
    : [element('caption', caption, at), ...body];
  return element('callout', children, at, { callout: kind.toLowerCase() });
}

function isPlain(part: Part): boolean {
  if (typeof part === 'string') return true;
  const isStyled = isProse(part) && part.kind === 'element' && /^(emphasis|strong|highlight|code)$/.test(part.role);
  return isStyled && part.children.every(isPlain);
}
