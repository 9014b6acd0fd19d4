import type { Move } from './board.js';

const LETTERS = 'ABCDEFGHI';

/** Rows are digits from 0, and columns are letters from A. */
export const lineName = (line: Move['line'], index: number): string => (line === 'row' ? `${index}` : LETTERS[index]);

export const writeMove = ({ line, index, by }: Move): string => `${lineName(line, index)} ${by}`;

export const describeLines = (size: number): string =>
  `a row (0 to ${size - 1}) or a column (A to ${LETTERS[size - 1]})`;

/** Reads `2 1` or `b -2`. */
export function readMove(text: string, size: number): Move | { problem: string } {
  const [, name, distance] = /^(\d+\b|[a-z])[\s,]*([+-]?\d+)$/i.exec(text.replace('−', '-')) ?? [];
  if (!name) return { problem: `A move is ${describeLines(size)} and then how far, as in r 2 1 or r B -2.` };
  const line = /\d/.test(name) ? 'row' : 'column';
  const index = line === 'row' ? Number(name) : LETTERS.indexOf(name.toUpperCase());
  if (index < 0 || index >= size) return { problem: `There is no ${line} ${name}. Name ${describeLines(size)}.` };
  const by = Number(distance);
  if (by !== 0 && Math.abs(by) < size) return { line, index, by };
  const [forward, back] = line === 'row' ? ['right', 'left'] : ['down', 'up'];
  return { problem: `A ${line} moves ${forward} by 1 to ${size - 1}, or ${back} by -1 to -${size - 1}.` };
}
