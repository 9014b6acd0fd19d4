import { type Expression, literal, variable } from '../../../runtime/expression.js';
import { element, type Part } from '../../../story/parts.js';
import { onceName } from '../../../runtime/program.js';
import { keywordOf, likelyKeyword } from '../../../language/directives.js';
import { isChoice, type Lower } from './choices.js';
import { type Node, textNode } from '../syntax/node.js';
import type { ChoiceItem, PageContext } from './page-context.js';
import { isLoneChoice } from './paragraphs.js';
import { shapeOf } from './sequence.js';

function countChoices(node: Node): number {
  let count = Number(isChoice(node));
  if (node.children) for (const child of node.children) count += countChoices(child);
  return count;
}

/** The item's `{if}`s that no `{end}` closes. */
function unclosedIfs({ children = [] }: Node, context: PageContext): Node[] {
  const open: Node[] = [];
  for (const node of children.flatMap((child) => (child.type === 'paragraph' ? (child.children ?? []) : child))) {
    const shape = shapeOf(node, context);
    if (shape === 'if') open.push(node);
    if (shape === 'end') open.pop();
  }
  return open;
}

/** Takes the guards off the front of an item. */
function splitGuards(item: Node, context: PageContext): { guards: Node[]; blocks: Node[] } {
  const guards: Node[] = [];
  const blocks = item.children ?? [];
  const words = blocks[0]?.type === 'paragraph' ? (blocks[0].children ?? []) : [];
  if (!context.scope || words[0]?.type !== 'directive') return { guards, blocks };
  const unclosed = new Set(unclosedIfs(item, context));
  const isGuard = (node: Node): boolean =>
    node.type === 'directive' &&
    (unclosed.has(node) || /^(once|needs|solved)$/.test(likelyKeyword(node.value as string, context) ?? ''));
  const kept: Node[] = [];
  let i = 0;
  for (; i < words.length; i++) {
    const { type, value = '' } = words[i];
    if (isGuard(words[i])) guards.push(words[i]);
    else if (type === 'directive' && keywordOf(value, context) === 'set') kept.push(words[i]);
    else if (type !== 'text' || value.trim()) break;
  }
  const rest = words
    .slice(i)
    .map((node, j) => (!j && node.type === 'text' ? textNode((node.value as string).trimStart()) : node));
  return { guards, blocks: [{ ...blocks[0], children: [...kept, ...rest] }, ...blocks.slice(1)] };
}

function allOf(tests: readonly Expression[]): Expression | undefined {
  if (tests.length < 2) return tests.at(0);
  return { kind: 'chain', first: tests[0], rest: tests.slice(1).map((operand) => ({ operator: 'and', operand })) };
}

/** The words of an item that is one choice and nothing else, as most are. */
function loneLink({ children = [] }: Node): Node[] | undefined {
  const words = children.length === 1 && children[0].type === 'paragraph' ? children[0].children : undefined;
  return words?.length === 1 && isChoice(words[0]) ? words : undefined;
}

function lowerItem(node: Node, context: PageContext, lower: Lower): { part: Part; suitsMenu: boolean } {
  const at = context.at(node);
  const isChoiceItem = context.scope !== undefined && countChoices(node) === 1;
  const outer = context.item;
  const item: ChoiceItem = { needs: outer?.needs, needsPuzzle: outer?.needsPuzzle };
  const link = isChoiceItem && loneLink(node);
  if (link) {
    context.item = item;
    const part = element('item', lower(link), at);
    context.item = outer;
    return { part, suitsMenu: true };
  }
  const { guards, blocks } = splitGuards(node, context);
  const tests: Expression[] = [];
  const needs = item.needs ? [item.needs] : [];
  const effects: Part[] = [];
  for (const guard of guards) {
    const directive = context.directive(guard);
    if (directive?.kind === 'if') {
      tests.push(directive.test);
    } else if (directive && !isChoiceItem) {
      context.report(
        'syntax',
        `{${directive.kind}} needs exactly one link to a page in its item. Give each choice an item of its own.`,
        guard,
      );
    } else if (directive?.kind === 'needs') {
      needs.push(directive.test);
    } else if (directive?.kind === 'solved') {
      item.needsPuzzle = true;
    } else if (directive?.kind === 'once') {
      // {once} is a flag that hides the item, and that taking the choice sets.
      const name = onceName(context.id, context.onces.length);
      context.onces.push(name);
      tests.push({ kind: 'not', operand: variable(name) });
      effects.push({ kind: 'set', assignments: [{ name, value: literal(true) }], deferred: true, at });
    }
  }
  item.needs = allOf(needs);
  context.item = isChoiceItem ? item : outer;
  const content = lower(blocks);
  context.item = outer;

  // An item's first paragraph is its own words, and never a menu within it.
  const children = content.length ? effects.concat(ownWords(content[0], blocks[0]), content.slice(1)) : effects;
  const shown = element('item', children, at);
  const test = allOf(tests);
  const suitsMenu = isChoiceItem
    ? !blocks.some((block) => block.type === 'list' && countChoices(block))
    : isLoneChoice(children);
  return { part: test ? { kind: 'if', branches: [{ test, content: [shown], at }] } : shown, suitsMenu };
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
