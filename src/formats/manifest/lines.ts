import { idOf } from '../text-pages.js';

/** A variable and the digits that it is set to or compared with. */
export interface Equation {
  readonly name: string;
  readonly digits: string;
}

/** `exact` is the line as it should be written. */
export type Line = { readonly page: string; readonly exact: string } & (
  | { readonly kind: 'page'; readonly type: string; readonly file: string }
  | { readonly kind: 'choice'; readonly target: string; readonly label: string; readonly needs?: Equation }
  | { readonly kind: 'set'; readonly equation: Equation }
);

const PAGE = /^\s*\+?(\d+)\s*@\s*([NWL])\s*:(.*)$/is;
const CHOICE = /^\s*\+?(\d+)\s*(?:\[([^=\]]+)=\s*([+-]?\d+)\s*\]\s*)?:\s*\+?(\d+)\s*:/;
const SET = /^\s*\+?(\d+)\s*\$([^=]+)=\s*([+-]?\d+)\s*$/;

/** `coins+=1` and `coins>=1` are not about variables named `coins+` and `coins>`. */
const NO_NAME = /(?:^|[-+*<>!])\s*$/;

const equation = (name: string, digits: string): Equation => ({ name: name.trim().normalize(), digits });

/** Reads one line of story.txt. */
export function parseLine(text: string): Line | undefined {
  const choice = CHOICE.exec(text);
  if (choice && !NO_NAME.test(choice[2] ?? 'none')) {
    const [head, page, name, digits, target] = choice;
    const label = text.slice(head.length);
    const exact = `${page}${name ? `[${name.trim()}=${digits}]` : ''}:${target}:${label}`;
    const needs = name ? equation(name, digits) : undefined;
    return { kind: 'choice', page: idOf(page), target: idOf(target), label, needs, exact };
  }
  const declared = PAGE.exec(text);
  if (declared?.[3].trim()) {
    const page = declared[1];
    const type = declared[2].toUpperCase();
    const file = declared[3].trim();
    return { kind: 'page', page: idOf(page), type, file, exact: `${page}@${type}:${file}` };
  }
  const [, page, name, digits] = SET.exec(text) ?? [];
  if (NO_NAME.test(name ?? '')) return undefined;
  return {
    kind: 'set',
    page: idOf(page),
    equation: equation(name, digits),
    exact: `${page}$${name.trim()}=${digits}`,
  };
}

/** The form that a line which is not understood seems to aim at. */
export function formFor(text: string): string {
  const sign = /^\s*\d+\s*([@$[:])/.exec(text)?.[1];
  if (sign === '@') return 'Declare a page as in "3@N:cellar.txt", with N (normal), W (win) or L (lose).';
  if (sign === '$') return 'Set a variable to a whole number, as in "3$coins=2".';
  if (sign === '[') return 'Write a locked choice as in "3[coins=2]:4:Pay the toll".';
  if (sign === ':') return 'Write a choice as in "3:4:Open the door": this page, the next page, and the label.';
  return 'Write a page ("3@N:cellar.txt"), a choice ("3:4:Open the door") or a variable ("3$coins=2").';
}
