// remark's time grows with the square of a long list, table or paragraph, so it is given a page in pieces.

/** A stretch of text, and how its first block goes on from the piece before. */
export interface Piece {
  readonly from: number;
  readonly to: number;
  /** After a blank line only a list goes on. Otherwise the piece starts on the next line of a block, or within a line. */
  readonly joint: 'gap' | 'line' | 'word';
  /** The first two lines of the table that it continues. */
  readonly tableHead?: string;
}

/** Lines and signs of markup. Ordinary prose never has so many in one paragraph. */
const HEAVY = 1000;
/** A block that has had to be cut once is cut this often from then on, wherever it has a good place. */
const LIGHT = 200;
const FENCE = /^([ \t>]*(?:(?:[-+*]|\d{1,9}[.)])[ \t]+)*)(`{3,}(?=[^`]*$)|~{3,})(.*)/s;
const SIGNS = /[*_~`[\]{}<&|\\]/g;
const STARTS_A_PART = /^[ \t]*(?:[-+*][ \t]|\d{1,9}[.)][ \t]|[|>])/;
const WORDS = /[^ \t>]/;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[|: \t-]+$/;

interface Line {
  readonly at: number;
  readonly text: string;
  /** It follows a line that opened a code fence, or lies in one. */
  readonly fenced: boolean;
  /** Every fence so far was at the margin, where there is no doubt about it. */
  readonly sure: boolean;
}

function* linesOf(text: string): Generator<Line> {
  let at = 0;
  let open = '';
  let sure = true;
  for (const line of text.split('\n')) {
    yield { at, text: line, fenced: open !== '', sure };
    const [, before, marks, after] = (line.includes('```') || line.includes('~~~') ? FENCE.exec(line) : null) ?? [];
    if (marks && !open) open = marks;
    else if (marks?.startsWith(open) && !after.trim()) open = '';
    sure &&= !before;
    at += line.length + 1;
  }
}

/** Cuts before each unindented line that follows a blank one. The pieces parse alone as they would together. */
export function blockPieces(text: string): Piece[] {
  const starts = [0];
  let afterBlank = false;
  for (const line of linesOf(text)) {
    if (afterBlank && line.sure && !line.fenced && /^[^ \t]/.test(line.text)) starts.push(line.at);
    afterBlank = line.text === '';
  }
  return starts.map((from, i) => ({ from, to: starts[i + 1] ?? text.length, joint: 'gap' }));
}

/** Places to cut one heavy line: at spaces outside brackets and emphasis where it has any. */
function cutsInLine(line: string): number[] {
  const cuts: number[] = [];
  let weight = 0;
  let depth = 0;
  let marks = 0;
  for (const { 0: sign, index } of line.matchAll(/[*_~`[\]{}<&|\\ ]/g)) {
    // One stray mark must not force a cut through a link, so after a while only brackets count.
    const isCalm = sign === ' ' && !depth && (marks % 2 === 0 || weight >= HEAVY * 1.5);
    if (weight >= HEAVY * 2 || (weight >= (cuts.length ? LIGHT : HEAVY) && isCalm)) {
      cuts.push(index);
      weight = depth = marks = 0;
    }
    if (sign !== ' ') weight++;
    if ('[{'.includes(sign)) depth++;
    else if (']}'.includes(sign)) depth = Math.max(0, depth - 1);
    else if ('*_~`'.includes(sign) && line[index - 1] !== sign) marks++;
  }
  return cuts;
}

/** Cuts a heavy block between its items or rows if it has any, and else between lines or words. */
export function lightPieces(text: string, { from, to }: Piece): Piece[] {
  const starts: Omit<Piece, 'to'>[] = [{ from, joint: 'gap' }];
  let weight = 0;
  let margin = 0;
  let previous = '';
  let tableHead: string | undefined;
  for (const { at, text: line, fenced } of to - from > HEAVY ? linesOf(text.slice(from, to)) : []) {
    const indent = line.search(/[^ \t]/);
    if (indent < 0) tableHead = undefined;
    const isPart = tableHead !== undefined || (STARTS_A_PART.test(line) && !TABLE_RULE.test(line));
    const most = !isPart ? HEAVY * 2 : starts.length > 1 ? LIGHT : HEAVY;
    // A piece that starts in a nested list must end with it, or the next item out would be taken for a sibling.
    if (!fenced && (weight >= most || (indent >= 0 && indent < margin))) {
      starts.push({ from: from + at, joint: WORDS.test(previous) && WORDS.test(line) ? 'line' : 'gap', tableHead });
      [weight, margin] = [0, indent];
    }
    const signs = fenced ? 0 : (line.match(SIGNS)?.length ?? 0);
    weight += fenced ? 0 : signs + 1;
    if (signs > HEAVY) for (const cut of cutsInLine(line)) starts.push({ from: from + at + cut, joint: 'word' });
    if (!tableHead && !fenced && signs <= HEAVY && previous.includes('|') && TABLE_RULE.test(line))
      tableHead = `${previous}\n${line}\n`;
    previous = line;
  }
  return starts.map((start, i) => ({ ...start, to: starts[i + 1]?.from ?? to }));
}
