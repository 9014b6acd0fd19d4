import { FUNCTION_RULES } from '../../language/functions.js';
import { KEYWORD_RULES, keywordOf } from '../../language/keywords.js';
import { type Token, Tokens } from '../../language/tokens.js';
import type { NameUse } from './name-use.js';

export type IsVariable = (name: string) => boolean;

const GIVES_OR_TESTS = /^[+\-=!]?=$/;

export const takesPage = (name: string): boolean =>
  Object.hasOwn(FUNCTION_RULES, name) && FUNCTION_RULES[name].namesPage === true;

function tokensOf(source: string): Token[] {
  const tokens = new Tokens(source);
  const all: Token[] = [];
  while (tokens.next.kind !== 'end') all.push(tokens.take());
  return all;
}

/** The names in a directive that stands at the offset `at`. */
export function inDirective(source: string, at: number, isVariable: IsVariable): NameUse[] {
  const keyword = keywordOf(source, isVariable);
  const tokens = tokensOf(source).slice(keyword ? 1 : 0);
  /** The word or sign at an index. */
  const bare = (i: number): string => (tokens[i] && tokens[i].kind !== 'text' ? tokens[i].value : '');
  const isByVisit = !keyword && tokens.some((_, i) => bare(i) === '|');
  if (keyword === 'puzzle' || isByVisit) return [];

  const uses: NameUse[] = [];
  /** The variable on the left of the assignment or the comparison that is being read. */
  let left: string | undefined;
  tokens.forEach(({ kind, value: name, at: from, end }, i) => {
    if (kind === 'text') {
      const inQuotes = { name, offset: at + from + 1, length: end - from - 2 };
      const isPage = (keyword && KEYWORD_RULES[keyword].namesPage) || (bare(i - 1) === '(' && takesPage(bare(i - 2)));
      const sign = i + (bare(i + 1) === 'not' ? 2 : 1);
      const owner = /^(in|[=!]=)$/.test(bare(sign)) ? bare(sign + 1) : left;
      uses.push(isPage ? { kind: 'page', form: 'words', ...inQuotes } : { kind: 'text', owner, ...inQuotes });
    } else if (name === 'and' || name === 'or') {
      left = undefined;
    } else if (kind === 'word' && isVariable(name) && bare(i + 1) !== '(') {
      const isOperator = name === 'in' && tokens[i - (bare(i - 1) === 'not' ? 2 : 1)]?.kind === 'text';
      const isLeft = GIVES_OR_TESTS.test(bare(i + 1));
      if (!isOperator)
        uses.push({ kind: 'variable', name, offset: at + from, length: end - from, owner: isLeft ? undefined : left });
      if (isLeft) left = name;
    }
  });
  return uses;
}
