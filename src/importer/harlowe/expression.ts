// Harlowe's expressions, which read like English: `$bag contains "key" and $gold is 2 or 3`.
import { matchAt } from '../../match.js';
import { twineScript } from '../markup/javascript.js';
import { fromTwineScript } from '../markup/statements.js';
import { call, DEEPEST_TERM, type Operation, type Term, UNKNOWN, value, valueOf, variable } from '../terms.js';
import { compared, macroValue, property } from './values.js';

export const NAME = String.raw`[\p{L}\p{N}_]*[\p{L}_][\p{L}\p{N}_]*`;
export const STRING = String.raw`"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'`;
export const POSSESSIVE = String.raw`(?<=[\p{L}\p{N}_)"])['’]s(?=\s)`;
const PHRASE = String.raw`(?:is\s+not\s+in|is\s+in|is\s+not|does\s+not\s+contain|2bind)\b`;
const TOKEN = new RegExp(
  String.raw`\s*(${POSSESSIVE}|${STRING}|\([\w-]+:|${PHRASE}|[$?]?${NAME}(?:-type)?|\d*\.?\d+(?:m?s\b)?|\.\.\.|[<>!=+*-]=|#\w+|\S)`,
  'iuy',
);

/** From loosest to tightest. */
const LEVELS = [
  ['and', 'or'],
  ['is', 'is not', '==', '!=', 'contains', 'does not contain', 'is in', 'is not in', '<', '<=', '>', '>='],
  ['+', '-'],
  ['*', '/', '%'],
];
const COMPARING = 1;
const KEYWORDS = new Map<string, Term>([
  ['true', value(true)],
  ['false', value(false)],
  ['visit', call('arrivals')],
  ['visits', call('arrivals')],
  ['turn', call('turns')],
  ['turns', call('turns')],
]);
const COLOUR = /^(#\w+|red|orange|yellow|lime|green|aqua|cyan|blue|navy|purple|fuchsia|magenta|white|black|gr[ae]y)$/;

export interface Argument {
  /** What `to` or `into` sets, or `bind` binds. */
  readonly target?: Term;
  readonly term: Term;
  readonly source: string;
}

/** Macros are named without regard to case, dashes and underscores. */
export const plainName = (name: string): string => name.toLowerCase().replace(/[-_(:]/g, '');

class Reader {
  /** In lower case, unless it is a text or a name. */
  private next = '';
  private written = '';
  private start = 0;
  private at = 0;
  private depth = 0;
  private it = UNKNOWN;
  private isBroken = false;

  constructor(private readonly code: string) {
    this.take();
  }

  private take(): string {
    const taken = this.written;
    this.start = this.at;
    const match = matchAt(TOKEN, this.code, this.at);
    this.at += match?.[0].length ?? 0;
    this.written = match?.[1] ?? '';
    this.next = /^["$_?]|^'(?!s$)/.test(this.written) ? this.written : this.written.toLowerCase().replace(/\s+/g, ' ');
    return taken;
  }

  private accept(...words: string[]): boolean {
    const found = words.includes(this.next);
    if (found) this.take();
    return found;
  }

  /** Up to a closing bracket, or the end. What cannot be read is unknown as far as the next comma. */
  list(): Argument[] {
    const all: Argument[] = [];
    while (this.next && this.next !== ')') {
      const from = this.start;
      this.isBroken = false;
      const { target, term } = this.argument();
      for (let open = 0; this.next && (open || !/^[,)]$/.test(this.next)); this.isBroken = true)
        open += Number(this.next[0] === '(') - Number(this.take() === ')');
      const source = this.code.slice(from, this.start).trim();
      // Before version 3.3, Harlowe let JavaScript through.
      const inScript = (): Term =>
        twineScript.parse(fromTwineScript(target ? source.replace(/^.*?\s(to|=)\s/s, '') : source));
      all.push({ target, term: this.isBroken ? inScript() : term, source });
      this.accept(',');
    }
    this.isBroken = false;
    return all;
  }

  private argument(): Omit<Argument, 'source'> {
    if (this.accept('bind', '2bind')) return { target: this.binary(0), term: UNKNOWN };
    if (this.next.endsWith('-type')) this.take();
    this.accept('when');
    const first = this.binary(0);
    if (this.accept('into')) return { target: this.binary(0), term: first };
    const sign = this.next;
    if (!this.accept('to', '=', '+=', '-=', '*=')) return { term: first };
    this.it = first;
    const term = this.binary(0);
    return { target: first, term: /^[-+*]/.test(sign) ? call(sign[0] as Operation, first, term) : term };
  }

  private binary(level: number): Term {
    if (level === LEVELS.length) return this.operand();
    if (level === COMPARING) return this.comparison();
    const depth = this.depth;
    let term = this.binary(level + 1);
    for (let sign; LEVELS[level].includes((sign = this.next));) {
      this.take();
      const { repeat } = this;
      const operand = this.binary(level + 1);
      // `$a is 1 or 2` compares $a with both.
      const isElided = !level && repeat && operand.op === 'value' && typeof operand.value !== 'boolean';
      term =
        ++this.depth > DEEPEST_TERM ? UNKNOWN : call(sign as Operation, term, isElided ? repeat(operand) : operand);
    }
    this.depth = depth;
    return term;
  }

  /** Makes the last comparison again, with another value. */
  private repeat?: (other: Term) => Term;

  private comparison(): Term {
    if (this.accept('not', '!')) return this.nested(() => call('not', this.comparison()));
    const isComparing = (): boolean => LEVELS[COMPARING].includes(this.next);
    const subject = isComparing() ? this.it : this.binary(COMPARING + 1);
    if (!isComparing()) return subject;
    let sign = this.next;
    this.take();
    const isDenied = sign === 'is not' && /^[<>]/.test(this.next);
    if (/^is/.test(sign) && /^[<>]/.test(this.next)) sign = this.take();
    const test = compared(sign, subject, this.binary(COMPARING + 1));
    this.it = subject;
    this.repeat = (other) => compared(sign, subject, other);
    return isDenied ? call('not', test) : test;
  }

  private nested(read: () => Term): Term {
    const term = ++this.depth > DEEPEST_TERM ? UNKNOWN : read();
    this.depth--;
    return term;
  }

  private operand(): Term {
    return this.nested(() => {
      let term = this.primary();
      while (this.accept("'s", '’s')) term = property(term, this.key());
      return term;
    });
  }

  private key = (): Term => (/^[\p{L}\p{N}]/u.test(this.next) ? value(this.take()) : this.nested(() => this.primary()));

  private primary(): Term {
    const token = this.next;
    if (!token || /^[,)]$/.test(token)) return UNKNOWN;
    const written = this.take();
    if (token[0] === '(') {
      const { it, isBroken } = this;
      const args = this.list().map(({ term, target }) => (target ? UNKNOWN : term));
      this.accept(')');
      Object.assign(this, { it, isBroken });
      return token === '(' ? (args.length === 1 ? args[0] : UNKNOWN) : macroValue(plainName(token), args);
    }
    if (/^["'].+$/s.test(token))
      return value(token.slice(1, -1).replace(/\\([^])/g, (_, sign: string) => (sign === 'n' ? '\n' : sign)));
    if (/^[$_]./.test(token)) return variable(token);
    if (/^[\d.]*\d$/.test(token)) return value(Number(token));
    if (token === '...') return call('pick', this.operand());
    if (token === '+') return this.operand();
    if (token === '-') {
      const operand = this.operand();
      return typeof valueOf(operand) === 'number' ? value(0 - Number(valueOf(operand))) : call('-', value(0), operand);
    }
    if (token === 'it') return this.it;
    if (token === 'its') return property(this.it, this.key());
    if (this.accept('of')) return property(this.operand(), value(written));
    return KEYWORDS.get(token) ?? (COLOUR.test(token) ? call('style') : UNKNOWN);
  }
}

/** The arguments of a macro, from the text between its colon and its closing bracket. */
export const argumentsIn = (code: string): Argument[] => new Reader(code).list();
