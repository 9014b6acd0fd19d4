// What a variable may be called, and what it may hold.
import type { Value } from '../runtime/expression.js';
import { UnicodePattern } from './unicode-pattern.js';

/** A variable whose declaration is at fault is `unknown`, and fits anywhere. */
export type Type = 'boolean' | 'integer' | 'text' | 'set' | 'unknown';

/** How a message names each. */
export const TYPE_WORDS: Record<Type, string> = {
  boolean: 'true or false',
  integer: 'a number',
  text: 'text',
  set: 'a set',
  unknown: 'unknown',
};

/** This list never grows: a declared variable wins over any newer keyword, such as `solved` and `puzzle`. */
export const RESERVED = new Set(
  'if else end set needs once win lose ending include and or not true false visited'.split(' '),
);
/** Persian and Indic words are spelt with joiners. */
export const NAME = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_\u200c\u200d]*`;
const WHOLE_NAME = new UnicodePattern(`^${NAME}$`);
export const isName = (text: string): boolean => WHOLE_NAME.test(text);

export const typeOf = (value: Value): Type =>
  typeof value === 'number' ? 'integer' : typeof value === 'string' ? 'text' : 'boolean';
