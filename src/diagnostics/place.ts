/** A decoded file. `file` is relative to the story's directory, with forward slashes; lines end in `\n`. */
export interface Source {
  readonly file: string;
  readonly text: string;
}

export interface Place {
  readonly source: Source;
  readonly offset: number;
}

interface Position {
  readonly line: number;
  readonly column: number;
  /** The line's text, cut down to the part around the column if it is long. */
  readonly excerpt: string;
  /** Where the column falls in `excerpt`, from 0. */
  readonly caret: number;
}

const EXCERPT = 140;
const lineStarts = new WeakMap<Source, number[]>();

/** The first line of a file, for a finding about the file as a whole. */
export const topOf = (file: string): Place => ({ source: { file, text: '' }, offset: 0 });

/** The index of the last of the rising `numbers` that is at most `limit`, or -1. */
export function lastAtMost(numbers: readonly number[], limit: number): number {
  let [low, high] = [-1, numbers.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (numbers[middle] <= limit) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function positionOf({ source, offset }: Place): Position {
  const { text } = source;
  const starts = lineStarts.get(source) ?? [0];
  lineStarts.set(source, starts);
  // Lines are indexed only as far as a finding needs.
  while (starts[starts.length - 1] <= offset) {
    starts.push(text.indexOf('\n', starts[starts.length - 1]) + 1 || Infinity);
  }
  const index = lastAtMost(starts, offset);
  const [start, end] = [starts[index], Math.min(starts[index + 1] - 1, text.length)];
  const from = end - start <= EXCERPT ? start : Math.max(start, offset - EXCERPT / 2);
  const before = from > start ? '…' : '';
  const after = from + EXCERPT < end ? '…' : '';
  const excerpt = before + text.slice(from, Math.min(end, from + EXCERPT)) + after;
  return { line: index + 1, column: offset - start + 1, excerpt, caret: before.length + offset - from };
}

/** `FILE:LINE`, for a message that points at a second place. */
export const describePlace = (place: Place): string => `${place.source.file}:${positionOf(place).line}`;
