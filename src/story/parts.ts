// What a page is made of. `at` is an offset from the start of the page, so a page's parts survive edits above it.
import type { Place } from '../diagnostics/place.js';
import type { ElementDetails, Image, Role } from './markup.js';
import type { Assignment, Expression } from '../runtime/expression.js';

export type { ElementDetails, Image, Role };
export type Ending = 'win' | 'lose' | 'neutral';

/** A piece of prose. A menu's children are items, or bare choices that stand for items. */
export interface Element<Child = Part> extends ElementDetails {
  readonly kind: 'element';
  readonly role: Role;
  readonly children: readonly Child[];
  /** Holds no logic, so it reads the same in every variant. */
  readonly fixed: boolean;
  readonly at: number;
}

/** The text of a numbered or manifest page. `formatted` is the same text read as Markdown, if the settings ask. */
export interface Verbatim {
  readonly kind: 'verbatim';
  readonly text: string;
  readonly place: Place;
  readonly formatted?: readonly Prose[];
}

export interface PuzzlePart {
  readonly kind: 'puzzle';
  /** What only the puzzles' own code reads. */
  readonly puzzle: { readonly kind: string };
  readonly at: number;
}

export interface Choice {
  readonly kind: 'choice';
  /** Counts the page's choices in source order, from 0. */
  readonly index: number;
  /** The id of a page. */
  readonly target: string;
  readonly label: Part;
  /** The choice is locked unless this holds. */
  readonly needs?: Expression;
  /** It opens once the page's puzzle is solved. */
  readonly needsPuzzle?: boolean;
  readonly at: number;
}

export interface Branch {
  /** Absent for `{else}`. */
  readonly test?: Expression;
  readonly content: readonly Part[];
  readonly at: number;
}

interface Conditional {
  readonly kind: 'if';
  readonly branches: readonly Branch[];
}

interface Print {
  readonly kind: 'print';
  readonly value: Expression;
  readonly at: number;
}

export interface SetPart {
  readonly kind: 'set';
  readonly assignments: readonly Assignment[];
  /** It is in a choice item, and so runs only when that choice is taken. */
  readonly deferred: boolean;
  readonly at: number;
}

export interface End {
  readonly kind: 'end';
  readonly ending: Ending;
  readonly at: number;
}

export interface Include {
  readonly kind: 'include';
  /** The id of a page. */
  readonly target: string;
  readonly at: number;
}

/** Parts without logic. */
export type Prose = string | Image | Verbatim | Element<Prose>;
export type Part = Prose | Element | PuzzlePart | Choice | Conditional | Print | SetPart | End | Include;

export function isProse(part: Part): part is Prose {
  if (typeof part === 'string') return true;
  return part.kind === 'element' ? part.fixed : part.kind === 'image' || part.kind === 'verbatim';
}

/** The text of a numbered or manifest page, given its content as written or as shown. */
export function plainTextIn(content: readonly (string | { readonly kind: string })[]): string | undefined {
  const first = content[0];
  return typeof first === 'object' && first.kind === 'verbatim' ? (first as Verbatim).text : undefined;
}

export function element(role: Role, children: readonly Part[], at: number, details?: ElementDetails): Element {
  const plain: Element = { kind: 'element', role, children, fixed: children.every(isProse), at };
  return details ? { ...plain, ...details } : plain;
}

export const isBlank = (part: unknown): boolean => typeof part === 'string' && !part.trim();
