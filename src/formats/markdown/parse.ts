import { parseFast } from './fast-path.js';
import type { Node } from './node.js';

/** A file's link definitions as they are written, by their labels in normal form. */
export type Definitions = ReadonlyMap<string, string>;

export interface ParseOptions {
  readonly definitions?: Definitions;
  /** False for `markup: markdown`, where braces are only braces. */
  readonly directives: boolean;
}

export const normalLabel = (label: string): string => label.trim().replace(/\s+/g, ' ').toLowerCase().toUpperCase();

/** A blank line and then an unindented one: no block but a list or a code fence goes on past that. */
const GAP = /\n\n+(?=[^ \t\n])/g;
const ITEM = /^(?:[-+*]|\d{1,9}[.)])(?:[ \t\n]|$)/;
const HAS_ITEM = /^[ \t]*(?:[-+*]|\d{1,9}[.)])(?:[ \t]|$)/m;
const NEEDS_REMARK = 'needs remark';

let remark: typeof import('./remark.js') | undefined; // eslint-disable-line @typescript-eslint/consistent-type-imports

/** Runs `work`, and again with remark loaded if it turns out to need that. Most stories never do. */
export async function withParser<Result>(work: () => Result): Promise<Result> {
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

/** Where the text can be cut into runs of blocks that parse alone as they would together. The last is its end. */
function cuts(text: string): number[] {
  const found: number[] = [];
  if (!text.includes('```') && !text.includes('~~~')) {
    let [from, inList] = [0, false];
    for (const gap of text.matchAll(GAP)) {
      const next = gap.index + gap[0].length;
      const startsItem = ITEM.test(text.slice(next, next + 11));
      inList = startsItem && (inList || HAS_ITEM.test(text.slice(from, next)));
      if (!inList) found.push(next);
      from = next;
    }
  }
  return [...found, text.length];
}

/** remark slows more than in step with its input, so it gets no more than this at once where the text allows. */
const BATCH = 4000;

/** Parses Markdown that lies at the offset `at` in its page. Call it within `withParser`. */
export function parse(text: string, at: number, options: ParseOptions): Node[] {
  if (process.env.TURNTO_FAST_PATH === 'off') return parseSlowly(text, at, options);
  const quickly = (from: number, to: number): Node[] | undefined => {
    const part = text.slice(from, to);
    return options.directives || !/\{|\[\[/.test(part) ? parseFast(part, at + from) : undefined;
  };
  const whole = quickly(0, text.length);
  if (whole) return whole;

  const parts: Node[][] = [];
  let [from, pending] = [0, 0];
  const flush = (to: number): void => {
    if (pending < to) parts.push(parseSlowly(text.slice(pending, to), at + pending, options));
    pending = to;
  };
  for (const to of cuts(text)) {
    const nodes = quickly(from, to);
    if (nodes || to - pending > BATCH) flush(from);
    if (nodes) {
      parts.push(nodes);
      pending = to;
    }
    from = to;
  }
  flush(text.length);
  return parts.flat();
}

/** Parses the words of a heading or a label, in which nothing starts a block. */
export function parseInline(text: string, at: number): Node[] {
  const [{ children = [] }] = parse(`a ${text.replaceAll('\n', ' ')}`, at - 2, { directives: true });
  const [first, ...rest] = children;
  return first.value && first.value.length > 2 ? [{ ...first, value: first.value.slice(2) }, ...rest] : rest;
}
