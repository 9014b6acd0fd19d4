// From syntax to a page's parts, one handler for each kind of node.
import { quote } from '../../../diagnostics/wording.js';
import { element, type ElementDetails, type Part, type Role } from '../../../story/parts.js';
import { lowerImage, lowerLink } from './links.js';
import { lowerList } from './lists.js';
import { reportLookalike } from './lookalikes.js';
import type { Node } from '../syntax/node.js';
import type { PageContext } from './page-context.js';
import { holdsDirective, liftDirectives, paragraphOrMenu } from './paragraphs.js';
import { refuse } from '../../../diagnostics/refusal.js';
import { lowerSequence } from './sequence.js';

/** Short rows are filled up, so a small source can make a huge table. */
const MOST_CELLS = 500_000;

type Handler = (node: Node, context: PageContext) => Part;

function lowerInlines(nodes: readonly Node[], context: PageContext): Part[] {
  if (nodes.length === 1 && nodes[0].type === 'text') return [nodes[0].value ?? ''];
  return lowerSequence(nodes, context, false, (node) => HANDLERS[node.type](node, context));
}

export function lowerBlocks(nodes: readonly Node[], context: PageContext): Part[] {
  const blocks = nodes.some(holdsDirective) ? nodes.flatMap((node) => liftDirectives(node, context)) : nodes;
  return lowerSequence(blocks, context, true, (node) => HANDLERS[node.type](node, context));
}

/** The words of a paragraph, heading or cell. */
function lowerWords(node: Node, context: PageContext): Part[] {
  context.afterChoice = false;
  reportLookalike(node, context);
  return lowerInlines(node.children ?? [], context);
}

const span =
  (role: Role): Handler =>
  (node, context) =>
    element(role, lowerInlines(node.children ?? [], context), context.at(node));

const leaf =
  (role: Role): Handler =>
  (node, context) =>
    element(role, node.value === undefined ? [] : [node.value], context.at(node));

const link: Handler = (node, context) => lowerLink(node, context, (nodes) => lowerInlines(nodes, context));

const table: Handler = (node, context) => {
  const { align = [], children = [] } = node;
  if (align.length * children.length > MOST_CELLS)
    refuse('too-large', 'A table on this page passes the limit of 500,000 cells. Split it.');
  const rows = children.map(({ children: cells = [], ...row }, r) => {
    if (cells.length > align.length) {
      context.report(
        'stray-text',
        'This row has more cells than the first, so the rest are dropped. Write \\| for a bar within a cell.',
        cells[align.length],
      );
    }
    const lowered = align.map((side, c) => {
      const details: ElementDetails = { header: r === 0, align: side ?? undefined };
      return element('cell', cells[c] ? lowerWords(cells[c], context) : [], context.at(row), details);
    });
    return element('row', lowered, context.at(row));
  });
  return element('table', rows, context.at(node));
};

const html: Handler = (node, context) => {
  const { value = '' } = node;
  if (/^<br\s*\/?>$/i.test(value)) return element('break', [], context.at(node));
  // A closing tag is part of the same mistake as its opening one.
  if (!value.startsWith('</') || !context.has('raw-html')) {
    context.report(
      'raw-html',
      `${quote(value)} is shown as text, because a story cannot hold HTML. Use Markdown, or write \\< to show it without this warning.`,
      node,
    );
  }
  return value;
};

const HANDLERS: Record<string, Handler> = {
  text: ({ value = '' }) => value,
  paragraph: (node, context) => paragraphOrMenu(lowerWords(node, context), context.at(node)),
  heading: (node, context) => element('heading', lowerWords(node, context), context.at(node), { level: node.depth }),
  blockquote: (node, context) => element('quote', lowerBlocks(node.children ?? [], context), context.at(node)),
  list: (node, context) => lowerList(node, context, (nodes) => lowerBlocks(nodes, context)),
  table,
  code: leaf('codeBlock'),
  thematicBreak: leaf('rule'),
  emphasis: span('emphasis'),
  strong: span('strong'),
  delete: span('struck'),
  inlineCode: leaf('code'),
  break: leaf('break'),
  html,
  image: lowerImage,
  link,
  wikiLink: link,
  spacedLink: link,
};
