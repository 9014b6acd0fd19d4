// The names in links. Offsets are those of `text`.
import { unescaped } from '../../formats/story-path.js';
import { directiveEnd } from '../../language/extents.js';
import { matchAt } from '../../match.js';
import type { NameUse } from './name-use.js';

const LABEL_SIGN = /\\.|(`+)[^]*?\1|[[\]{]/g;
const ADDRESS = /(\(\s*)(?:<([^<>\n]*)>|((?:[^\s()]|\([^\s()]*\))*))[^)]*\)/y;
const VIA = /^#?\{\s*([^\s{}]+)\s*\}$/;

/** Just past the `]` that closes the `[` at `at`. */
function labelEnd(text: string, at: number): number {
  LABEL_SIGN.lastIndex = at;
  for (let sign, depth = 0; (sign = LABEL_SIGN.exec(text));) {
    if (sign[0] === '{') LABEL_SIGN.lastIndex = Math.max(LABEL_SIGN.lastIndex, directiveEnd(text, sign.index));
    if (sign[0] === '[') depth++;
    if (sign[0] === ']' && !--depth) return LABEL_SIGN.lastIndex;
  }
  return text.length;
}

/** The page, or the variable that holds one, which `written` names at `at`. */
export function target(written: string, at: number, more: Pick<NameUse, 'form' | 'link' | 'unless'>): NameUse {
  const via = VIA.exec(written.trim())?.[1];
  if (via)
    return {
      kind: 'variable',
      name: via.normalize(),
      offset: at + written.indexOf(via),
      length: via.length,
      isVia: true,
    };
  const name = written.trim();
  const offset = at + written.indexOf(name);
  return { kind: 'page', name: more.form === 'address' ? unescaped(name) : name, offset, length: name.length, ...more };
}

/** For `[Go](#cellar)`, or `[Go][cellar]`, whose address stands elsewhere. */
export function inLink(text: string, at: number, url: string): NameUse {
  const end = labelEnd(text, at);
  const [whole, before, bracketed, bare] = matchAt(ADDRESS, text, end) ?? [];
  if (!whole) {
    const link = { offset: at, length: (text[end] === '[' ? labelEnd(text, end) : end) - at };
    return { kind: 'page', name: unescaped(url), ...link, link, form: 'reference' };
  }
  const link = { offset: at, length: end + whole.length - at };
  return target(bracketed ?? bare, end + before.length + (bracketed ? 1 : 0), { form: 'address', link });
}

/** The names in a link that is one piece of `source`, and its label, which may hold directives. */
interface Sides {
  readonly uses: NameUse[];
  readonly label?: { readonly text: string; readonly at: number };
}

export function inSpacedLink(source: string, at: number): Sides {
  const middle = source.indexOf('](');
  const link = { offset: at, length: source.length };
  return {
    uses: [target(source.slice(middle + 2, -1), at + middle + 2, { form: 'address', link })],
    label: { text: source.slice(1, middle), at: at + 1 },
  };
}

export function inWikiLink(source: string, at: number): Sides {
  const inner = source.slice(2, -2);
  const more = { form: 'words', link: { offset: at, length: source.length } } as const;
  const sign = /\\?\|/.exec(inner) ?? /->(?!.*->)/s.exec(inner) ?? /<-/.exec(inner);
  if (!sign) return { uses: [target(inner, at + 2, more)] };
  const rightAt = sign.index + sign[0].length;
  const left = { text: inner.slice(0, sign.index), at: at + 2 };
  const right = { text: inner.slice(rightAt), at: at + 2 + rightAt };
  const [page, label] = sign[0] === '->' ? [right, left] : [left, right];
  const isEither = sign[0].endsWith('|') && !right.text.includes('{');
  const other = isEither ? [target(right.text, right.at, { ...more, unless: left.text })] : [];
  return { uses: [...other, target(page.text, page.at, more)], label };
}
