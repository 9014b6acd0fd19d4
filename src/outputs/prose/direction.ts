import type { Part } from '../../story/parts.js';
import type { Shown } from '../../story/unfold.js';

const RIGHT_TO_LEFT = /^(Adlm|Arab|Aran|Hebr|Mand|Mend|Nkoo|Rohg|Samr|Syrc|Thaa|Yezi)$/;

/** The `dir` for a `lang`. It follows the script, so `az-Arab` runs from the right and `ar-Latn` does not. */
export function directionOf(lang: string): 'ltr' | 'rtl' {
  // Loading the tables of languages takes longer than building a small story.
  if (/^en(-[a-z]{2})?$/i.test(lang)) return 'ltr';
  try {
    return RIGHT_TO_LEFT.test(new Intl.Locale(lang).maximize().script ?? '') ? 'rtl' : 'ltr';
  } catch {
    return lang.includes('-') ? directionOf(lang.split('-')[0]) : 'ltr';
  }
}

const RIGHT_TO_LEFT_LETTER = /[\u05d0-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

function textsIn(piece: Part | Shown, into: string[]): string[] {
  if (typeof piece === 'string') into.push(piece);
  else if (piece.kind === 'verbatim') into.push(piece.text);
  else if (piece.kind === 'choice') textsIn(piece.label, into);
  else if (piece.kind === 'if')
    for (const { content } of piece.branches) for (const each of content) textsIn(each, into);
  else if (piece.kind === 'element' && piece.role !== 'footnote')
    for (const each of piece.children) textsIn(each, into);
  return into;
}

/** Whether most of its letters are of a script that runs from the right. The first alone may be those of a name. */
export function runsFromRight(piece: Part | Shown): boolean {
  const texts = textsIn(piece, []);
  if (!texts.some((text) => RIGHT_TO_LEFT_LETTER.test(text))) return false;
  const letters = texts.join('').match(/\p{L}/gu) ?? [];
  return letters.filter((letter) => RIGHT_TO_LEFT_LETTER.test(letter)).length * 2 > letters.length;
}
