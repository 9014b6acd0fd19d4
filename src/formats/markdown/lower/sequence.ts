// Turns a run of sibling nodes into parts, pairing each {if} with its {else} and {end}.
import { parsePuzzle } from '../../../puzzles/puzzle.js';
import { literal } from '../../../runtime/expression.js';
import { LIMITS, TOO_DEEP } from '../../../story/limits.js';
import type { Branch, Part } from '../../../story/parts.js';
import { type Directive, likelyKeyword } from '../../../language/directives.js';
import { isChoice } from './choices.js';
import type { Node } from '../syntax/node.js';
import type { PageContext } from './page-context.js';
import { refuse } from '../../../diagnostics/refusal.js';

interface OpenIf {
  readonly node: Node;
  readonly branches: Branch[];
  /** Where the conditional itself stands. */
  readonly outer: Part[];
}

const SET_AFTER_LINK =
  'This {set} would run on arrival, not when the link before it is taken. Make the link a list item of its own ("- [Go](#page) {set …}"), or move the {set} before it.';
const ENDING_IN_ITEM =
  'This would end the story on arrival, not when the choice is taken. Move it to the page that the choice leads to.';
const PAIRING =
  'Either put {if}, {else} and {end} each on a line of its own, or keep them all among the words of one paragraph.';
const GUARDING = 'To hide a choice, start its list item with the condition, as in "- {if key} [Go](#page)".';

function partFor(directive: Directive, node: Node, context: PageContext, isBlock: boolean): Part | undefined {
  const at = context.at(node);
  if (!isBlock && (directive.kind === 'include' || directive.kind === 'puzzle')) {
    return context.report('syntax', `{${directive.kind}} cannot share its line. Put it on a line of its own.`, node);
  }
  switch (directive.kind) {
    case 'print':
      return { ...directive, at };
    case 'set':
      if (context.afterChoice && !context.item && !isBlock) return context.report('syntax', SET_AFTER_LINK, node);
      return { ...directive, deferred: context.item !== undefined, at };
    case 'ending':
      if (context.item) return context.report('syntax', ENDING_IN_ITEM, node);
      return { kind: 'end', ending: directive.ending, at };
    case 'include':
      if (context.item)
        return context.report(
          'syntax',
          'An {include} cannot stand in the item of a choice. Move it out of the list.',
          node,
        );
      return context.includes[
        context.includes.push({ kind: 'include', target: context.find(directive.name).id, at }) - 1
      ];
    case 'puzzle': {
      const puzzle = context.puzzles++
        ? { problem: 'A page can have only one puzzle. Give this one its own page.' }
        : parsePuzzle(directive.settings, context.id);
      return 'problem' in puzzle ? context.report('syntax', puzzle.problem, node) : { kind: 'puzzle', puzzle, at };
    }
    default:
      return context.report(
        'syntax',
        `{${directive.kind}} must open a list item that has one choice, as in "- ${node.value} [Go](#page)".`,
        node,
      );
  }
}

/** `if`, `else` or `end`, if the node is one of those or was plainly meant to be. */
export function shapeOf(node: Node, context: PageContext): string | undefined {
  if (node.type !== 'directive' || !context.scope) return undefined;
  const keyword = likelyKeyword(node.value as string, context);
  return /^(if|else|end)\b/.exec(keyword ?? '')?.[0];
}

function whyUnpaired(shape: string, { openIfs, item }: PageContext): string {
  if (item)
    return `A guard that opens a list item takes no {${shape}}. Remove it${shape === 'else' ? ', or write {if not …}' : ''}.`;
  if (openIfs) return `This {${shape}} stands among words, but its {if} does not stand with them. ${PAIRING}`;
  return `This {${shape}} has no {if} before it. ${shape === 'end' ? 'To end the story, write {ending}.' : PAIRING}`;
}

export function lowerSequence(
  nodes: readonly Node[],
  context: PageContext,
  isBlock: boolean,
  lowerOne: (node: Node) => Part | undefined,
): Part[] {
  const top: Part[] = [];
  const open: OpenIf[] = [];
  let into = top;
  // One slip leaves both an {if} and an {end} without a partner, so only the first is reported.
  const misshapen = (message: string, node: Node): void => {
    if (!context.misshapen) context.report('syntax', message, node);
    context.misshapen = true;
  };

  for (const node of nodes) {
    const directive = node.type === 'directive' ? context.directive(node) : undefined;
    const shape = shapeOf(node, context);
    if (!shape) {
      const part = node.type === 'directive' ? directive && partFor(directive, node, context, isBlock) : lowerOne(node);
      if (part !== undefined) into.push(part);
      context.misshapen ||= node.value === '{' && node.type === 'directive';
      continue;
    }
    if (shape === 'if') {
      if (++context.openIfs > LIMITS.nesting) refuse('too-large', TOO_DEEP);
      open.push({ node, branches: [], outer: into });
      into.push({ kind: 'if', branches: open[open.length - 1].branches });
    }
    const current = open.at(-1);
    if (!current) {
      misshapen(whyUnpaired(shape, context), node);
    } else if (shape === 'end') {
      into = current.outer;
      open.pop();
      context.openIfs--;
    } else {
      const last = current.branches.at(-1);
      if (last && !last.test)
        misshapen('Nothing can follow an {else} but its {end}. Make the earlier one an {else if …}.', node);
      const test = directive ? ('test' in directive ? directive.test : undefined) : literal(false);
      current.branches.push({ test, content: (into = []), at: context.at(node) });
    }
  }
  context.openIfs -= open.length;
  if (open.length)
    misshapen(
      `This {if} has no {end} to match. ${!isBlock && nodes.some(isChoice) ? GUARDING : PAIRING}`,
      open[open.length - 1].node,
    );
  // A copy has no spare room, which a list that grew has plenty of, and a big story keeps many.
  return top.slice();
}
