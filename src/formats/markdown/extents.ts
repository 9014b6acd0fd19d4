// Where turnto's own syntax ends. The micromark constructs and the fast path both ask here, so they cannot disagree.
import { once } from '../../once.js';
import { lettered } from './letters.js';

const DIRECTIVE_SIGN = /[{}'‘’]|\n[ \t>]*\n|["“”„][^"“”\n]*["“”]/g;
/** As against an apostrophe. It is slow to compile, and few stories need it. */
const inSingleQuotes = once(() => /(?<![\p{L}\p{N}])['‘’][^\n]{0,300}?['‘’](?![\p{L}\p{N}])/uy);
const WIKI_LINK =
  /\[\[[^[\]]{1,1000}\]\](?!\()|!\[\[[^[\]\n|]{1,500}\.(?:png|jpe?g|gif|svg|webp|avif)(?:\|[^[\]\n]{0,500})?\]\]/iy;
const SPACED_LINK =
  /\[[^[\]]{0,1000}\]\((?:#|[^()\n"'<>:#]{1,300}\.md#?)(?:[^()\n"<>]|\([^()\n]{0,100}\)){0,300}\)|!\[[^[\]]{0,1000}\]\([^()\n"<>:]{1,300}\.[a-z]{3,4}\)/iy;
const BLOCK_WORD = lettered(
  String.raw`^\{\s*(?:(?:if|else|end|set|win|lose|ending|include)(?![\p{L}\p{N}_])|puzzle\s+(?!and\b|or\b)\w)`,
);
const REST_OF_LINE = /[ \t]*(?:\n|$)/y;

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

const matchEnd = (pattern: RegExp, text: string, at: number): number =>
  matchAt(pattern, text, at) ? pattern.lastIndex : -1;

/** Just past the `}` that closes the `{` at `at`, or -1. Braces in quotes do not count. */
export function directiveEnd(text: string, at: number): number {
  DIRECTIVE_SIGN.lastIndex = at + 1;
  for (let sign; (sign = DIRECTIVE_SIGN.exec(text));) {
    if (sign[0] === '}') return DIRECTIVE_SIGN.lastIndex;
    if (sign[0] === '{' || sign[0][0] === '\n') break;
    if (sign[0].length === 1)
      DIRECTIVE_SIGN.lastIndex = Math.max(DIRECTIVE_SIGN.lastIndex, matchEnd(inSingleQuotes(), text, sign.index));
  }
  return -1;
}

/** The same, for a directive that is no printed value and has its line to itself. */
export function blockDirectiveEnd(text: string, at: number): number {
  const end = directiveEnd(text, at);
  const source = text.slice(at, Math.max(at, end));
  return BLOCK_WORD(source).test(source) && !source.includes('\n') && matchEnd(REST_OF_LINE, text, end) >= 0 ? end : -1;
}

export const wikiLinkEnd = (text: string, at: number): number => matchEnd(WIKI_LINK, text, at);

/** For `[label](#The Vault)` and `![map](old map.png)`, which CommonMark takes for plain text. */
export function spacedLinkEnd(text: string, at: number): number {
  const end = matchEnd(SPACED_LINK, text, at);
  const target = end < 0 ? '' : text.slice(text.indexOf('](', at) + 2, end - 1).trim();
  return /\s/.test(target) && !/^\S+\s+'.*'$/.test(target) ? end : -1;
}
