// Tells hard-wrapped prose, verse and diagrams apart by the shape of their lines. A block is lines with no blank between.

/** Narrower than this is taken for verse, and wider for a paragraph on each line. */
const WRAPPED = { least: 48, most: 132 };
const LONGEST_VERSE = 65;
const MOST_DRAWN = 200;
/** People who wrap by hand often break a line early, down to this share of the longest. */
const SLACK = 0.7;

/** Chinese, Japanese and Korean, which take two columns. */
const WIDE_RANGES = '\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60';
const WIDE = new RegExp(`[${WIDE_RANGES}]`, 'g');
const IS_UNEVEN = new RegExp(`[\t${WIDE_RANGES}]`);
const MAY_BE_DRAWN = / {2}|--|[\t|+\\/_=~^#\u2500-\u259f]/;
/** Gaps between columns (two spaces after a sentence are only a typist's habit), strokes, or signs with no word. */
const DRAWN =
  /[^\s.,;:!?"'”’)] {2,}\S|\S {4,}\S|\S\t+\S|[|+\\/_=~^#]{3}|[\u2500-\u259f]|-{4}|[+|<]--|--[+|>]|^\s*\|.*\|\s*$|^[^\p{L}\p{N}|+\\/]*[|+\\/][^\p{L}\p{N}]*$/u;
const BULLET = /^\s*(?:[-*•]|\d{1,3}[.)]) +/;
const ENDS_SENTENCE = /[.!?:…。！？]["'”’)」]?$/;

/** How wide a line is in a text editor. */
export function columnsOf(line: string): number {
  if (!IS_UNEVEN.test(line)) return line.length;
  const spanOf = (run: string): number => run.length + (run.match(WIDE)?.length ?? 0);
  return line.split('\t').reduce((at, run, i) => (i ? at + 8 - (at % 8) : 0) + spanOf(run), 0);
}

/** The columns of a text's widest line. */
export const widthOf = (text: string): number =>
  text.split('\n').reduce((most, line) => Math.max(most, columnsOf(line)), 1);

const indentOf = (line: string): number => line.length - line.trimStart().length;

/** Which lines of a block are a diagram or a table, from and up to. Prose may stand directly above and below. */
export function diagramIn(lines: readonly string[]): [number, number] | undefined {
  let from = 0;
  let to = 0;
  let drawn = 0;
  for (let i = 0; i < lines.length; i++) {
    if (lines[i].length > MOST_DRAWN || !MAY_BE_DRAWN.test(lines[i]) || !DRAWN.test(lines[i])) continue;
    if (!drawn++) from = i;
    to = i + 1;
  }
  const isStrokes = drawn === 1 && lines.length === 1 && /[-=_~\u2500-\u259f]{8}|--[+>]/.test(lines[0]);
  if (!isStrokes && (drawn < 2 || drawn * 2 < to - from)) return undefined;
  const isLabel = (line: string): boolean => indentOf(line) > 0 || line.length < WRAPPED.least / 2;
  while (from > 0 && isLabel(lines[from - 1])) from--;
  while (to < lines.length && isLabel(lines[to])) to++;
  return [from, to];
}

/** Short lines that each start with a capital. */
export const isVerse = (lines: readonly string[]): boolean =>
  lines.every((line) => line.length <= LONGEST_VERSE && /^\P{L}*(\p{Lu}|$)/u.test(line));

/** The width at which a block was wrapped, or 0 if its lines were broken on purpose. */
export function wrapWidth(lines: readonly string[], columns: readonly number[]): number {
  const width = columns.reduce((most, each) => Math.max(most, each), 0);
  if (width < WRAPPED.least || width > WRAPPED.most) return 0;
  return lines.length > 2 && isVerse(lines) ? 0 : width;
}

/** Whether the break between two lines is there only because the first, `columns` wide, was full. */
export function isWrap(line: string, columns: number, next: string, width: number): boolean {
  const indent = indentOf(next);
  if (indent === next.length || BULLET.test(next)) return false;
  if (indent && indent !== indentOf(line) && indent !== line.match(BULLET)?.[0].length) return false;
  const space = next.indexOf(' ', indent);
  const withWord = columns + 1 + (space < 0 ? next.length : space) - indent;
  if (withWord <= Math.max(width * SLACK, WRAPPED.least)) return false;
  if (!ENDS_SENTENCE.test(line.trimEnd().slice(-2))) return true;
  // After a sentence the break may be meant, above all before someone else speaks.
  return withWord > width * 0.9 && !(/["”’']\s*$/.test(line) && /^\s*["“‘'—]/.test(next));
}
