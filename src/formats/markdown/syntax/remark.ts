// remark defines what Markdown means. This module is loaded only for text that the fast path declines.
import type { Definition, Nodes, Root } from 'mdast';
import { gfmStrikethroughFromMarkdown } from 'mdast-util-gfm-strikethrough';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmStrikethrough } from 'micromark-extension-gfm-strikethrough';
import { gfmTable } from 'micromark-extension-gfm-table';
import remarkParse from 'remark-parse';
import { type Processor, unified } from 'unified';
import { LIMITS, TOO_DEEP } from '../../../story/limits.js';
import { storyNodes, storySyntax } from './constructs.js';
import { type Node, textNode } from './node.js';
import { refuse } from '../../../diagnostics/refusal.js';

const NESTS = new Set(['blockquote', 'list', 'emphasis', 'strong', 'delete']);
let current = '';

function processor(directives: boolean): Processor<Root> {
  // Authors indent paragraphs, and a block of HTML would swallow the choices and directives below it.
  const disable = { null: ['codeIndented', 'htmlFlow'] };
  return unified()
    .use(remarkParse)
    .data('micromarkExtensions', [
      gfmTable(),
      gfmStrikethrough(),
      { disable },
      directives ? storySyntax(() => current) : {},
    ])
    .data('fromMarkdownExtensions', [gfmTableFromMarkdown(), gfmStrikethroughFromMarkdown(), storyNodes])
    .freeze();
}

const proseOnly = processor(false);
const withDirectives = processor(true);

function toNodes(root: Root, shift: number): Node[] {
  const definitions = new Map<string, Definition>();
  const references: [Node, string][] = [];

  function convertAll(nodes: readonly Nodes[], depth: number): Node[] {
    if (depth > LIMITS.nesting) refuse('too-large', TOO_DEEP);
    return nodes.flatMap((node) => {
      if (node.type !== 'definition') return convert(node, depth);
      if (!definitions.has(node.identifier)) definitions.set(node.identifier, node);
      return [];
    });
  }

  function convert(from: Nodes, depth: number): Node {
    if (from.type === 'text') return textNode(from.value);
    // A footnote only looks like a reference.
    if (from.type === 'linkReference' && from.identifier.startsWith('^')) return textNode(`[${from.label}]`);
    const node: Node = { type: from.type.replace('Reference', ''), at: (from.position?.start.offset ?? 0) + shift };
    if ('children' in from) node.children = convertAll(from.children, depth + Number(NESTS.has(from.type)));
    if ('value' in from) node.value = from.value;
    if ('url' in from) node.url = from.url;
    if ('title' in from && from.title) node.title = from.title;
    if ('alt' in from) node.alt = from.alt ?? '';
    if ('identifier' in from) references.push([node, from.identifier]);
    if (from.type === 'heading') node.depth = from.depth;
    if (from.type === 'list' && from.ordered) node.start = from.start ?? 1;
    if (from.type === 'table') node.align = from.align ?? [];
    return node;
  }

  const nodes = convertAll(root.children, 0);
  for (const [node, identifier] of references) {
    const definition = definitions.get(identifier);
    node.url = definition?.url ?? '';
    if (definition?.title) node.title = definition.title;
  }
  return nodes;
}

/** Parses text that lies at the offset `at` in its page. */
export function parseWithRemark(text: string, at: number, directives: boolean): Node[] {
  // micromark drops a leading byte-order mark, which would put every offset out by one.
  if (text.startsWith('\ufeff')) return parseWithRemark(`\n${text}`, at - 1, directives);
  current = text;
  try {
    return toNodes((directives ? withDirectives : proseOnly).parse(text), at);
  } catch (error) {
    if (error instanceof RangeError) refuse('too-large', TOO_DEEP);
    throw error;
  }
}
