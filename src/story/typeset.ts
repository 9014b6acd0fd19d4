// What becomes of the spaces and line ends among words. It depends on the settings and on which branches are shown,
// so it is decided when a page is written out.
import { type Element, element, type Part } from './parts.js';
import type { Settings } from './settings.js';
import type { Shown } from './unfold.js';
import { RUNS_ON } from './words.js';

type Piece = Part | Shown;
export type Typesetting = Pick<Settings, 'breaks' | 'lang'>;

const BREAK = element('break', [], 0) as Element<never>;
const LINE_END = /(\n[ \t\n]*)/;
export const STARTS_WITH_DASH = /^[—–―]/;
/** Chinese and Japanese, with their punctuation. Korean has spaces between its words. */
const UNSPACED = /[\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff01-\uff9f\u{20000}-\u{3ffff}]/u;
/** Signs that those share with other scripts. */
const SHARED_SIGN = /[“”‘’…—·]/;
const FRENCH_SPACE = /(?<=[«‹])[ \n]|[ \n](?=[?!;:»›%])/g;

export const isFrench = (lang: string): boolean => /^fr\b/i.test(lang);

/** Makes the spaces that French puts beside its punctuation ones where no line can end. */
export const withFrenchSpaces = (text: string): string =>
  text.replace(FRENCH_SPACE, (space) => (space === ' ' ? '\u00a0' : space));

/** Stands for a picture or a printed value. */
const SOMETHING = '0';

/**
 * The nearest character that is shown, from `pieces[from]` on in the direction `step`. It is a line end where the line
 * ends anyway, and empty where nothing is shown.
 */
function nearest(pieces: readonly Piece[], from: number, step: 1 | -1): string {
  const within = (inner: readonly Piece[]): string => nearest(inner, step > 0 ? 0 : inner.length - 1, step);
  for (let i = from; i >= 0 && i < pieces.length; i += step) {
    const piece = pieces[i];
    let found = '';
    if (typeof piece === 'string') found = edgeOf(piece, step);
    else if (piece.kind === 'choice') found = within([piece.label]);
    else if (piece.kind === 'if') found = piece.branches.map(({ content }) => within(content)).find(Boolean) ?? '';
    else if (piece.kind === 'image' || piece.kind === 'print') found = SOMETHING;
    else if (piece.kind === 'element' && RUNS_ON.has(piece.role)) found = within(piece.children);
    else if (piece.kind === 'element') found = /^(footnote|sound|video)$/.test(piece.role) ? SOMETHING : '\n';
    if (found) return found;
  }
  return '';
}

function edgeOf(text: string, step: 1 | -1): string {
  // Of two line ends with only a directive between them, the first counts.
  if (step < 0 && text.slice(text.trimEnd().length).includes('\n')) return '\n';
  const words = text.trim();
  return (step > 0 ? [...words.slice(0, 2)].at(0) : [...words.slice(-2)].at(-1)) ?? '';
}

function lineEndBetween(before: string, after: string, { breaks, lang }: Typesetting): string | typeof BREAK {
  if (!before.trim() || !after.trim()) return '\n';
  if (breaks || STARTS_WITH_DASH.test(after)) return BREAK;
  if (isFrench(lang) && `${before}\n${after}`.search(FRENCH_SPACE) >= 0) return '\u00a0';
  const sides = [before, after];
  const isUnspaced =
    sides.some((side) => UNSPACED.test(side)) && sides.every((side) => UNSPACED.test(side) || SHARED_SIGN.test(side));
  return isUnspaced ? '' : '\n';
}

const hasLineEnd = (piece: Piece): boolean => typeof piece === 'string' && piece.includes('\n');

/** An element's children, with each line end among their words kept as a break, closed up, or left as a space. */
export function withLinesSet<Each extends Piece>(
  pieces: readonly Each[],
  settings: Typesetting,
): readonly (Each | string | Element<never>)[] {
  if (!pieces.some(hasLineEnd)) return pieces;
  // Each line end becomes a piece of its own.
  const split = pieces.flatMap((piece): (Each | string)[] =>
    typeof piece === 'string' ? piece.split(LINE_END).filter(Boolean) : [piece],
  );
  return split.map((piece, i) => {
    if (!hasLineEnd(piece)) return piece;
    const before = nearest(split, i - 1, -1);
    return lineEndBetween(before, before.trim() && nearest(split, i + 1, 1), settings);
  });
}
