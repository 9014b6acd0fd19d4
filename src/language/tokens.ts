import { quote } from '../diagnostics/wording.js';
import { matchAt } from '../match.js';
import { lettered } from './letters.js';
import { refuse } from '../diagnostics/refusal.js';
import { NAME } from './names.js';

interface Token {
  readonly kind: 'word' | 'number' | 'text' | 'sign' | 'end';
  /** Without its quotes, for text. */
  readonly value: string;
}

const TOKEN = lettered(
  String.raw`\s*(?:(${NAME})|(\d+(?:\.\d+)?)|["“”„]([^"“”]*)["“”]|['‘’](.*?)['‘’](?![\p{L}\p{N}])|(&&|\|\||\+\+|<>|=[<>]|===|[=!<>+*-]=|\S))`,
  'suy',
);
const END: Token = { kind: 'end', value: '' };

const CLOSE_SINGLE = 'Close the quotes, with a space before any word that follows.';
const QUOTES_IN_QUOTES = `To have double quotes in a text, put single ones around it, as in 'Say "hi"'.`;

/** What authors bring from other languages. */
const HINTS: Record<string, string> = {
  '&&': 'Write "and".',
  '&': 'Write "and".',
  '||': 'Write "or".',
  '!': 'Write "not".',
  '=': 'To compare, write "==". To change a variable, write {set name = value}.',
  '===': 'Write "==".',
  is: 'Write "==".',
  to: 'Write "=".',
  '<>': 'Write "!=".',
  '=>': 'Write ">=".',
  '=<': 'Write "<=".',
  '++': 'Write "+= 1".',
  '*=': 'Write it out, as in "a = a * 2".',
  '/': 'There is no division, only +, - and *.',
  '%': 'There is no division, only +, - and *.',
  $: 'Write a variable\'s name without "$".',
  '"': 'Close the quotes.',
  '“': 'Close the quotes.',
  "'": CLOSE_SINGLE,
  '‘': CLOSE_SINGLE,
};

/** The words and signs of a directive, read from left to right. */
export class Tokens {
  private readonly pattern: RegExp;
  private at = 0;
  next = END;

  constructor(private readonly source: string) {
    this.pattern = TOKEN(source);
    this.take();
  }

  take(): Token {
    const taken = this.next;
    const [whole, word, number, double, single, sign] = matchAt(this.pattern, this.source, this.at) ?? [];
    this.at += whole?.length ?? 0;
    const kind = word ? 'word' : number ? 'number' : sign ? 'sign' : 'text';
    this.next = whole
      ? { kind, value: (word ?? number ?? double ?? single ?? sign).replace(/\n/g, ' ').normalize() }
      : END;
    return taken;
  }

  /** Takes the next token if it is this word or sign. */
  accept(value: string): boolean {
    const found = this.next.kind !== 'text' && this.next.value === value;
    if (found) this.take();
    return found;
  }

  private hint(): string | undefined {
    const { kind, value } = this.next;
    const before = this.source[this.at - value.length - 1] ?? '';
    if (kind === 'word' && /["“”]/.test(before)) return QUOTES_IN_QUOTES;
    const isApostrophe = value === "'" && /\w/.test(before);
    return kind !== 'text' && !isApostrophe && Object.hasOwn(HINTS, value) ? HINTS[value] : undefined;
  }

  /** Refuses the next token. `advice` serves where there is no hint for it. */
  unexpected(advice: string): never {
    const { kind, value } = this.next;
    return refuse(
      'syntax',
      `${kind === 'end' ? 'This directive stops too soon' : `${quote(value)} is not expected here`}. ${this.hint() ?? advice}`,
    );
  }

  finish(advice: string): void {
    if (this.next.kind !== 'end') this.unexpected(advice);
  }
}
