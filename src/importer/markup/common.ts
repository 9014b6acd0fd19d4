// What the story formats do alike, however they spell it.
import { argsOf, call, hasDraw, type Term, textOf, value, variable } from '../terms.js';
import { BREAK, click, goto, left, type Node, rewriteArrival, set, text, when } from '../tree.js';

const ADDRESS = /^(?:https?:\/\/|mailto:)\S+$/i;
const MARKUP = /\[\[|<[<a-z/]|\([\w-]+:|\$[a-z]|''|\/\/|\*\S|\n|&#?\w+;/i;
export const hasMarkup = (words: string): boolean => MARKUP.test(words);

/** The label and the target within `[[…]]`. The arrow points at the target. */
export function linkParts(inside: string): { label: string; target: string } {
  const [right, back, bar] = [inside.lastIndexOf('->'), inside.indexOf('<-'), inside.lastIndexOf('|')];
  if (right >= 0) return { label: inside.slice(0, right), target: inside.slice(right + 2) };
  if (back >= 0) return { label: inside.slice(back + 2), target: inside.slice(0, back) };
  return { label: bar < 0 ? inside : inside.slice(0, bar), target: inside.slice(bar + 1) };
}

export function linkTo(label: Node[], to: Term, source: string, effects: Node[] = []): Node {
  const url = textOf(to)?.trim() ?? '';
  return ADDRESS.test(url) ? { kind: 'web', label, url } : click(label, [...effects, goto(to, source)]);
}

/** Gives `use` a term that may be read many times: a draw is first kept in a variable. */
export function drawnOnce(term: Term, source: string, use: (term: Term) => Node[]): Node[] {
  return hasDraw(term) ? [set('#roll', term, source), ...use(variable('#roll'))] : use(term);
}

/** One of the bodies, by chance. */
export function oneOf(bodies: Node[][], source: string): Node[] {
  const draw = call('random', value(1), value(bodies.length));
  const branches = (roll: Term): Node => ({
    kind: 'if',
    branches: bodies.map((body, i) => ({
      test: i < bodies.length - 1 ? call('==', roll, value(i + 1)) : undefined,
      body,
      source,
    })),
  });
  return bodies.length > 2 ? drawnOnce(draw, source, (roll) => [branches(roll)]) : [branches(draw)];
}

/** The parts of texts that are added together. A sum of numbers is one part. */
function joinedParts(term: Term): Term[] {
  const parts = term.op === '+' ? term.args.flatMap(joinedParts) : [];
  return parts.some((part) => textOf(part) !== undefined) ? parts : [term];
}

/** Twine reads what is printed as markup. */
export function printed(term: Term, source: string, parse: (text: string) => Node[]): Node[] {
  const print = (part: Term): Node[] => printed(part, source, parse);
  const args = argsOf(term);
  if (term.op === 'value') return parse(String(term.value));
  if (term.op === 'cond') return [when(args[0], print(args[1]), print(args[2]), source)];
  if (term.op === 'either' && args.some((arg) => arg.op !== 'value' || hasMarkup(String(arg.value))))
    return oneOf(args.map(print), source);
  const parts = joinedParts(term);
  if (parts.length === 1) return [{ kind: 'print', value: term, source }];
  if (!parts.some((part) => /\[\[|<[<a-z]|\([\w-]+:/i.test(textOf(part) ?? ''))) return parts.flatMap(print);
  // A link or a tag that is put together from pieces can be read if the variables in it stand for themselves.
  const pieces = parts.map((part) => (part.op === 'variable' ? part.name : textOf(part)));
  return pieces.includes(undefined) ? [left('join', source)] : parse(pieces.join(''));
}

/** Timed text is shown at once. A jump in it waits for the reader, who may have other choices meanwhile. */
export function timed(body: Node[], source: string): Node[] {
  const waiting = (node: Node): Node | Node[] =>
    node.kind === 'goto' ? [BREAK, click([text('Continue')], [node]), BREAK] : node;
  return [left('timed', source), ...rewriteArrival(body, waiting)];
}

export interface Option {
  readonly label: Node[];
  readonly value: Term;
  /** It is picked until the reader picks another. */
  readonly isFirst?: boolean;
}

/** A menu or a cycling link: the option that is picked, and below it a link for each. */
export function options(name: string | undefined, all: readonly Option[], source: string): Node[] {
  if (!name || !all.length) return [...(all.at(0)?.label ?? []), left('macro', source)];
  const isPlain = all.every(({ label: [only], value }) => only?.kind === 'text' && only.text === textOf(value));
  const picked: Node[] = isPlain ? [{ kind: 'print', value: variable(name), source }] : [];
  const links = all.flatMap(({ label, value }) => [click(label, [set(name, value, source)]), BREAK]);
  return [
    set(name, (all.find(({ isFirst }) => isFirst) ?? all[0]).value, source),
    ...picked,
    { kind: 'aside', body: [left('options', source), BREAK, ...links] },
  ];
}

export function tickBox(name: string, [off, on]: readonly Term[], label: Node[], source: string): Node[] {
  const box = (sign: string, ...body: Node[]): Node[] => [click([text(`${sign} `), ...label], body)];
  return [
    when(
      call('==', variable(name), on),
      box('☑', set(name, off, source)),
      box('☐', set(name, on, source), left('options', source)),
      source,
    ),
  ];
}
