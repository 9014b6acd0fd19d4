// Expressions, in one form for every story format.
import { flatMap } from '../quick.js';

export type Value = boolean | number | string;
export type Comparison = '==' | '!=' | '<' | '<=' | '>' | '>=';

/** What turnto can write. `visits` and `visited` count the times that a page was left. */
type Shared = Comparison | '+' | '-' | '*' | '/' | '%' | 'and' | 'or' | 'not' | 'min' | 'max' | 'random' | 'either';
type OfSets = 'list' | 'has' | 'count';
type OfPlaces = 'visits' | 'visited' | 'previous';
/** What only Twine has, and has to be put another way. `arrivals` counts the present visit too. */
type OfGame = 'arrivals' | 'turns' | 'here' | 'history' | 'tags';
type OfTwine = OfGame | 'cond' | 'map' | 'item' | 'pick' | 'joined' | 'floor' | 'cased';
/** `attached` is a variable before a Harlowe hook, which may be a condition, a style or a value to print. */
type Vague = 'unset' | 'defined' | 'style' | 'attached' | 'unknown';
export type Operation = Shared | OfSets | OfPlaces | OfTwine | Vague;

/** A variable's name starts with `$`, with `_` if it is temporary, or with `#` if the importer added it. */
export type Term =
  | { readonly op: 'value'; readonly value: Value }
  | { readonly op: 'variable'; readonly name: string }
  | { readonly op: Operation; readonly args: readonly Term[] };

export const value = (value: Value): Term => ({ op: 'value', value });
export const variable = (name: string): Term => ({ op: 'variable', name });
export const call = (op: Operation, ...args: Term[]): Term => ({ op, args });
export const UNKNOWN = call('unknown');

export const argsOf = (term: Term): readonly Term[] => ('args' in term ? term.args : []);
export const valueOf = (term?: Term): Value | undefined => (term?.op === 'value' ? term.value : undefined);
export const textOf = (term?: Term): string | undefined =>
  term?.op === 'value' && typeof term.value === 'string' ? term.value : undefined;

/** The term and all that is within it. */
export const partsOf = (term: Term): Term[] => [term, ...flatMap(argsOf(term), partsOf)];
export const variablesIn = (term: Term): string[] =>
  flatMap(partsOf(term), (part) => (part.op === 'variable' ? part.name : []));
export const hasDraw = (term: Term): boolean => partsOf(term).some(({ op }) => op === 'random' || op === 'either');

/** Replaces terms from the inside out. */
export const mapTerm = (term: Term, change: (term: Term) => Term): Term =>
  change('args' in term ? { op: term.op, args: term.args.map((arg) => mapTerm(arg, change)) } : term);

const OPPOSITE: Record<Comparison, Comparison> = { '==': '!=', '!=': '==', '<': '>=', '<=': '>', '>': '<=', '>=': '<' };
export const isComparison = (op: string): op is Comparison => Object.hasOwn(OPPOSITE, op);

/** The opposite of a condition, as a writer would put it. */
export function negated(test: Term): Term {
  if (test.op === 'value') return value(!test.value);
  if (test.op === 'not') return test.args[0];
  if (test.op === 'or' && test.args.every(({ op }) => op === '==')) return allOf(test.args.map(negated));
  return isComparison(test.op) ? { op: OPPOSITE[test.op], args: argsOf(test) } : call('not', test);
}

function joinedBy(op: 'and' | 'or', tests: readonly Term[]): Term {
  const deciding = op === 'or';
  if (tests.some((test) => valueOf(test) === deciding)) return value(deciding);
  const args = tests.filter((test) => valueOf(test) !== !deciding);
  return args.length > 1 ? { op, args } : (args.at(0) ?? value(!deciding));
}
export const allOf = (tests: readonly Term[]): Term => joinedBy('and', tests);
export const anyOf = (tests: readonly Term[]): Term => joinedBy('or', tests);

/** A field of a map is a variable of its own. */
export const fieldOf = (owner: Term, key: string): Term =>
  owner.op === 'variable' ? variable(`${owner.name}.${key}`) : UNKNOWN;

/** A text in other capitals. `how` names them, as in `upperfirst` or `toLowerCase`. */
export function cased(how: string, term: Term): Term {
  const words = textOf(term);
  if (words === undefined) return call('cased', term);
  const part = /first/i.test(how) ? /\p{L}/u : /[^]+/;
  return value(words.replace(part, (each) => (/upper/i.test(how) ? each.toUpperCase() : each.toLowerCase())));
}

/** An expression that nests deeper is left behind, so that what is made of it stays within turnto's limit. */
export const DEEPEST_TERM = 60;
