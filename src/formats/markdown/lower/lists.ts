import { element, type Part } from '../../../story/parts.js';
import type { Node } from '../syntax/node.js';
import { isChoice, type Lower } from './choices.js';
import { allOf, applyGuards, countChoices, mostChoices, splitGuards } from './guards.js';
import type { ChoiceItem, PageContext } from './page-context.js';
import { isLoneChoice } from './paragraphs.js';

/** The words of an item that is one choice and nothing else, as most are. */
function loneLink({ children = [] }: Node): Node[] | undefined {
  const words = children.length === 1 && children[0].type === 'paragraph' ? children[0].children : undefined;
  return words?.length === 1 && isChoice(words[0]) ? words : undefined;
}

function guarded(shown: Part, { shownIf }: ChoiceItem, at: number): Part {
  const test = allOf(shownIf);
  return test ? { kind: 'if', branches: [{ test, content: [shown], at }] } : shown;
}

function lowerItem(node: Node, context: PageContext, lower: Lower): { part: Part; suitsMenu: boolean } {
  const at = context.at(node);
  const links = context.scope ? countChoices(node) : 0;
  const isChoiceItem = links === 1 || (links > 1 && mostChoices(node, context) === 1);
  const outer = context.item;
  const { needs, needsPuzzle, answers } = outer ?? {};
  const item: ChoiceItem = { hasOneLink: links === 1, shownIf: [], needs, needsPuzzle, answers };
  const link = isChoiceItem && loneLink(node);
  if (link) {
    context.item = item;
    const part = element('item', lower(link), at);
    context.item = outer;
    return { part: guarded(part, item, at), suitsMenu: true };
  }
  const { guards, blocks } = splitGuards(node, context);
  const effects = applyGuards(guards, item, isChoiceItem, context, at);
  context.item = isChoiceItem ? item : outer;
  const content = lower(blocks);
  context.item = outer;

  // An item's first paragraph is its own words, and never a menu within it.
  const children = content.length ? effects.concat(ownWords(content[0], blocks[0]), content.slice(1)) : effects;
  const suitsMenu = isChoiceItem
    ? !blocks.some((block) => block.type === 'list' && countChoices(block))
    : isLoneChoice(children);
  return { part: guarded(element('item', children, at), item, at), suitsMenu };
}

function ownWords(part: Part, node: Node): Part | readonly Part[] {
  if (typeof part === 'string' || part.kind !== 'element' || node.type !== 'paragraph') return part;
  if (part.role !== 'menu') return part.children;
  return part.children.length === 1 ? ownWords(part.children[0], node) : part;
}

export function lowerList(node: Node, context: PageContext, lower: Lower): Part {
  const items = (node.children ?? []).map((item) => lowerItem(item, context, lower));
  const parts = items.map(({ part }) => part);
  return items.every(({ suitsMenu }) => suitsMenu)
    ? element('menu', parts, context.at(node))
    : element('list', parts, context.at(node), { start: node.start });
}
