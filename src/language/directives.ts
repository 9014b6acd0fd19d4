import { suggester } from '../diagnostics/suggest.js';
import { quote } from '../diagnostics/wording.js';
import type { Assignment, Expression } from '../runtime/expression.js';
import type { Ending } from '../story/parts.js';
import { ExpressionReader, type Vocabulary } from './expressions.js';
import { type Lettered, lettered } from './letters.js';
import { Refusal, refuse, orRefusal } from '../diagnostics/refusal.js';
import { Tokens } from './tokens.js';
import { NAME, RESERVED } from './names.js';

export type Directive =
  | { readonly kind: 'print'; readonly value: Expression }
  | { readonly kind: 'set'; readonly assignments: Assignment[] }
  | { readonly kind: 'if' | 'needs'; readonly test: Expression }
  | { readonly kind: 'else'; readonly test?: Expression }
  | { readonly kind: 'end' | 'once' | 'solved' }
  | { readonly kind: 'ending'; readonly ending: Ending }
  | { readonly kind: 'include'; readonly name: string }
  | { readonly kind: 'puzzle'; readonly settings: string };

const KEYWORDS = [
  'if',
  'else',
  'end',
  'set',
  'needs',
  'once',
  'win',
  'lose',
  'ending',
  'include',
  'puzzle',
  'solved',
] as const;
type Keyword = (typeof KEYWORDS)[number];
const isKeyword = (word: string): word is Keyword => KEYWORDS.some((each) => each === word);

const BORROWED: Record<string, string> = {
  endif: 'end',
  fi: 'end',
  elif: 'else if',
  elseif: 'else if',
  elsif: 'else if',
  unless: 'if not',
  let: 'set',
};
/** What authors bring from other tools. None of these can be a printed value. */
const HABITS: readonly [Lettered, string][] = [
  [
    lettered(String.raw`^\{\s*[\p{L}\p{N}_]+\s*[+-]?=(?![=<>])`),
    'To change a variable, start with "set", as in {set coins += 1}.',
  ],
  [lettered(String.raw`^\{[^"“'‘:]+:`), 'For text that depends on something, write {if key}this{else}that{end}.'],
  [
    lettered(String.raw`^\{[^"“'‘|]+\|(?!\|)`),
    'There is no random or cycling text. Use {if}, with a variable or visited("Page").',
  ],
  [
    lettered(String.raw`^\{\s*(?:goto|go|jump|link)\s+["“#]`),
    'Write a choice, as in [Go](#page), or run a page here with {include "Page"}.',
  ],
];
const FIRST_WORD = lettered(String.raw`^\{\s*(${NAME})`);
const JOIN = 'Join values with and, or, a comparison or arithmetic.';

/** The word that says what a directive does. It is known even if the rest is at fault, so the page keeps its shape. */
export function keywordOf(source: string, { types }: Pick<Vocabulary, 'types'>): Keyword | undefined {
  const word = FIRST_WORD(source).exec(source)?.[1] ?? '';
  return isKeyword(word) && (RESERVED.has(word) || !types?.has(word)) ? word : undefined;
}

function afterKeyword(keyword: Exclude<Keyword, 'puzzle'>, tokens: Tokens, reader: ExpressionReader): Directive {
  switch (keyword) {
    case 'if':
    case 'needs':
      return { kind: keyword, test: reader.condition() };
    case 'else':
      return { kind: 'else', test: tokens.accept('if') ? reader.condition() : undefined };
    case 'set': {
      const assignments = [reader.assignment()];
      while (tokens.accept(',')) assignments.push(reader.assignment());
      return { kind: 'set', assignments };
    }
    case 'include':
      if (tokens.next.kind !== 'text')
        tokens.unexpected('Write {include "Page"}, with the name of the page in quotes.');
      return { kind: 'include', name: tokens.take().value };
    case 'end':
    case 'once':
    case 'solved':
      return { kind: keyword };
    case 'win':
    case 'lose':
      return { kind: 'ending', ending: keyword };
    case 'ending':
      return { kind: 'ending', ending: 'neutral' };
  }
}

function adviceAfter(directive: Directive, keyword?: string): string {
  if (directive.kind === 'set') return 'Put a comma between assignments.';
  if (directive.kind === 'else' && !directive.test) return 'Write {else}, or {else if …}.';
  if (directive.kind === 'print') return `${JOIN} For a plain brace, write \\{.`;
  return 'test' in directive
    ? JOIN
    : `Write just {${keyword}${keyword === 'include' ? ' "Page"' : ''}}, with anything else in braces of its own.`;
}

function read(source: string, vocabulary: Vocabulary): Directive {
  if (source === '{')
    refuse(
      'syntax',
      'This "{" has no "}" of its own. Write a directive in one pair of braces, or \\{ for a plain brace.',
    );
  const keyword = keywordOf(source, vocabulary);
  if (keyword === 'puzzle')
    return { kind: 'puzzle', settings: source.slice(source.indexOf(keyword) + keyword.length, -1).trim() };
  const habit = keyword ? undefined : HABITS.find(([pattern]) => pattern(source).test(source));
  if (habit) refuse('syntax', `${quote(source)} is not a directive. ${habit[1]}`);
  const tokens = new Tokens(source.slice(1, -1));
  const reader = new ExpressionReader(tokens, vocabulary);
  if (keyword) tokens.take();
  const directive: Directive = keyword
    ? afterKeyword(keyword, tokens, reader)
    : { kind: 'print', value: reader.value() };
  tokens.finish(adviceAfter(directive, keyword));
  return reader.fault ? refuse(reader.fault.code, reader.fault.message) : directive;
}

/** The keyword that a directive's unknown first word is a slip for. */
function meantKeyword(source: string, { types, nearestVariable }: Vocabulary): string | undefined {
  const [head, word] = FIRST_WORD(source).exec(source) ?? [];
  if (!head) return /^\{\s*\/if\s*\}$/.test(source) ? 'end' : undefined;
  const isValue = /^\s*(?:[}<>=!+*-]|(?:and|or)\b)/.test(source.slice(head.length));
  if (RESERVED.has(word) || isKeyword(word) || !types || types.has(word) || (isValue && nearestVariable(word)))
    return undefined;
  if (Object.hasOwn(BORROWED, word.toLowerCase())) return BORROWED[word.toLowerCase()];
  const nearest = word.length < 10 ? suggester(KEYWORDS)(word) : undefined;
  // {hp} is a variable that is not declared, not a slip for {if}.
  return isValue && /^(if|set|needs|include|puzzle)$/.test(nearest ?? '') ? undefined : nearest;
}

/** The keyword that a directive has, or was plainly meant to have. */
export function likelyKeyword(source: string, vocabulary: Vocabulary): string | undefined {
  return keywordOf(source, vocabulary) ?? meantKeyword(source, vocabulary);
}

/** Reads a directive, braces included. */
export function readDirective(source: string, vocabulary: Vocabulary): Directive | Refusal {
  const result = orRefusal(() => read(source, vocabulary));
  const meant = result instanceof Refusal && meantKeyword(source, vocabulary);
  if (!meant) return result;
  const mended = source.replace(/^\{\s*\/?[\p{L}\p{N}_]+/u, `{${meant}`);
  return new Refusal('syntax', `${quote(source)} is not a directive. Did you mean ${quote(mended)}?`);
}
