// The links that lead to pages.
import { quote } from '../../../diagnostics/wording.js';
import { type Choice, element, type Part } from '../../../story/parts.js';
import type { Target } from '../files/page-names.js';
import { type Node, textNode } from '../syntax/node.js';
import { parseInline } from '../syntax/parse.js';
import type { PageContext } from './page-context.js';

export type Lower = (nodes: readonly Node[]) => Part[];

/** Where a choice leads, and its label. */
interface Destination {
  readonly target: Target;
  readonly words: Node[];
}

const PAGE_URL = /^(?:#|[^:?]*\.md(?:#|$))/i;
/** `[Go](cellar)` lacks only its `#`. */
const BARE_NAME = /^[^:./?\\]*$/;

export function decoded(url: string): string {
  try {
    return url.includes('%') ? decodeURIComponent(url) : url;
  } catch {
    return url;
  }
}

export function isChoice({ type, url = '', value = '' }: Node): boolean {
  if (type === 'link') return url[0] === '#' || (!url.startsWith('//') && (PAGE_URL.test(url) || BARE_NAME.test(url)));
  return (type === 'spacedLink' || type === 'wikiLink') && value[0] !== '!';
}

/** The target and the label of `[[…]]`, in Obsidian's order or Twine's. */
function readWikiLink(node: Node, context: PageContext): Destination {
  const inner = (node.value as string).slice(2, -2);
  const words = (text: string, at: number): Node[] => parseInline(text.trim(), node.at + 2 + at + text.search(/\S|$/));
  const sign = /\\?\|/.exec(inner) ?? /->(?!.*->)/s.exec(inner) ?? /<-/.exec(inner);
  if (!sign) return { target: context.find(inner), words: [textNode(inner.trim().replace(/^#/, ''))] };
  const rightAt = sign.index + sign[0].length;
  const left = inner.slice(0, sign.index);
  const right = inner.slice(rightAt);
  if (sign[0] === '->') return { target: context.find(right), words: words(left, 0) };
  const target = context.find(left);
  const other = sign[0] === '<-' ? undefined : context.find(right);
  if (other?.exists && !target.exists) {
    context.report(
      'loose-syntax',
      `Read as a link to ${quote(right.trim())}. Put the page first, as in ${quote(`[[${right}|${left}]]`)}.`,
      node,
    );
    return { target: other, words: words(left, 0) };
  }
  if (other?.exists && other.id !== target.id) {
    const message = `Both sides name a page. This leads to the left one, ${quote(left.trim())}. To be clear, write ${quote(`[[${right}->${left}]]`)}.`;
    context.report('ambiguous-link', message, node);
  }
  return { target, words: words(right, rightAt) };
}

function readChoice(node: Node, context: PageContext): Destination {
  const { type, value = '', url = '', children = [] } = node;
  if (type === 'wikiLink') return readWikiLink(node, context);
  const middle = value.indexOf('](');
  if (type === 'spacedLink')
    return {
      target: context.find(decoded(value.slice(middle + 2, -1))),
      words: parseInline(value.slice(1, middle).trim(), node.at + 1),
    };
  const target = context.find(decoded(url));
  if (target.exists && url[0] !== '#' && !PAGE_URL.test(url))
    context.report('loose-syntax', `Read as a link to a page. Write "#${target.id}".`, node);
  return { target, words: children };
}

export const together = (parts: Part[], at: number): Part =>
  parts.length === 1 ? parts[0] : element('group', parts, at);

export function lowerChoice(node: Node, context: PageContext, lower: Lower): Part {
  const at = context.at(node);
  const { target, words } = readChoice(node, context);
  const { id, elsewhere, shared } = target;
  if (shared)
    context.report(
      'ambiguous-link',
      `Several pages have this title, and this leads to the first. Name one by its id, as in "#${id}".`,
      node,
    );
  if (elsewhere)
    context.report('loose-syntax', `The page is in ${elsewhere}, not where this link says. Write "#${id}".`, node);
  if (context.inLabel) context.report('syntax', 'A choice cannot stand inside another link. Move it out.', node);
  if (id === '' || id === '#')
    return (
      context.report('missing-page', 'This link names no page. Write one after the "#", as in [Go](#cellar).', node) ??
      ''
    );
  const { needs, needsPuzzle } = context.item ?? {};
  context.afterChoice = true;
  const label = together(
    inLabel(context, () => lower(words.length ? words : [textNode(id)])),
    at,
  );
  const choice: Choice = { kind: 'choice', index: context.choices.length, target: id, label, needs, needsPuzzle, at };
  context.choices.push(choice);
  return choice;
}

export function inLabel(context: PageContext, lower: () => Part[]): Part[] {
  const outer = context.inLabel;
  context.inLabel = true;
  const parts = lower();
  context.inLabel = outer;
  return parts;
}
