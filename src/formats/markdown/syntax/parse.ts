import { parseFast } from './fast-path.js';
import { graft, graftBehindStub, STUB_WORD, stubFor, wordsAfterStub } from './graft.js';
import type { Node } from './node.js';
import { blockPieces, lightPieces, type Piece } from './pieces.js';

/** A file's link definitions as they are written, by their labels in normal form. */
export type Definitions = ReadonlyMap<string, string>;

export interface ParseOptions {
  readonly definitions?: Definitions;
  /** False for `markup: markdown`, where braces are only braces. */
  readonly directives: boolean;
  /** How many lines and signs a block may have before it is read in pieces. */
  readonly heavy?: number;
}

export const normalLabel = (label: string): string => label.trim().replace(/\s+/g, ' ').toLowerCase().toUpperCase();

const NEEDS_REMARK = 'needs remark';

let remark: typeof import('./remark.js') | undefined; // eslint-disable-line @typescript-eslint/consistent-type-imports
let isFastPathOff = false;

/** Runs `work`, and again with remark loaded if it turns out to need that. Most stories never do. */
export async function withParser<Result>(work: () => Result): Promise<Result> {
  isFastPathOff = process.env.TURNTO_FAST_PATH === 'off';
  try {
    return work();
  } catch (error) {
    if (error !== NEEDS_REMARK) throw error;
    remark = await import('./remark.js');
    return work();
  }
}

/** The definitions that a text may refer to, as Markdown to put in front of it. */
export function definitionsFor(text: string, definitions?: Definitions): string {
  if (!definitions?.size) return '';
  const labels = [...text.matchAll(/\[((?:[^[\]\\]|\\.){1,999})\]/g)].map((match) => normalLabel(match[1]));
  return [...new Set(labels)].map((label) => (definitions.has(label) ? `${definitions.get(label)}\n\n` : '')).join('');
}

function parseSlowly(text: string, at: number, { definitions, directives }: ParseOptions): Node[] {
  // eslint-disable-next-line @typescript-eslint/only-throw-error
  if (!remark) throw NEEDS_REMARK;
  const front = definitionsFor(text, definitions);
  return remark.parseWithRemark(front + text, at - front.length, directives);
}

/** Runs of blocks that need remark are given to it together up to this size, since each call has a fixed cost. */
const BATCH = 1000;

/** Parses Markdown that lies at the offset `at` in its page. Call it within `withParser`. */
export function parse(text: string, at: number, options: ParseOptions): Node[] {
  if (isFastPathOff) return parseSlowly(text, at, options);
  const quickly = (from: number, to: number): Node[] | undefined => {
    const part = text.slice(from, to);
    return options.directives || !/\{|\[\[/.test(part) ? parseFast(part, at + from) : undefined;
  };
  const whole = quickly(0, text.length);
  if (whole) return whole;

  const nodes: Node[] = [];
  const parsed = { text, at };
  let waiting: Piece | undefined;
  const flush = (): void => {
    for (const [i, { from, to }] of (waiting ? lightPieces(text, waiting, options.heavy) : []).entries()) {
      const stub = i ? stubFor(nodes, parsed) : '';
      const added = parseSlowly(stub + text.slice(from, to), at + from - stub.length, options);
      if (i) graftBehindStub(nodes, added, at + from);
      else graft(nodes, added, parsed);
    }
    waiting = undefined;
  };
  for (const piece of blockPieces(text)) {
    const quick = quickly(piece.from, piece.to);
    if (quick || piece.to - (waiting?.from ?? piece.to) > BATCH) flush();
    if (quick) graft(nodes, quick, parsed);
    else waiting = { from: waiting?.from ?? piece.from, to: piece.to };
  }
  flush();
  return nodes;
}

/** Parses the words of a heading or a label. */
export function parseInline(text: string, at: number): Node[] {
  // Behind a word, none of them starts a block.
  const stub = `${STUB_WORD} `;
  return wordsAfterStub(parse(stub + text.replaceAll('\n', ' '), at - stub.length, { directives: true })[0], stub);
}
