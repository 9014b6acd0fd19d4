import { filledLines, type LineProblem } from '../../diagnostics/lines.js';
import { count, quote } from '../../diagnostics/wording.js';
import { isPowerOfTwo } from '../settings.js';
import type { Game } from './game.js';
import { SIDE } from './grid.js';

export type Save = Pick<Game, 'cells' | 'score'>;

const LINES = 1 + SIDE * SIDE;
const SHAPE = `A save has ${LINES} lines: the score, and then the cells row by row.`;

export const writeSave = ({ score, cells }: Save): string => `${[score, ...cells].join('\n')}\n`;

export function readSave(source: string): Save | LineProblem {
  const numbers: number[] = [];
  let last = 0;
  for (const { line, text } of filledLines(source)) {
    const number = /^\d+$/.test(text) && Number.isSafeInteger(Number(text)) ? Number(text) : NaN;
    if (numbers.length === LINES) return { line, problem: `${quote(text)} comes after the last cell. ${SHAPE}` };
    if (numbers.length === 0 && Number.isNaN(number)) {
      return { line, problem: `${quote(text)} is not a score. Make it a whole number, 0 or more.` };
    }
    if (numbers.length > 0 && number !== 0 && !(number > 1 && isPowerOfTwo(number))) {
      return { line, problem: `${quote(text)} is not a tile. Make it a power of two (2, 4, 8, …), or 0 for empty.` };
    }
    numbers.push(number);
    last = line;
  }
  if (numbers.length === LINES) return { score: numbers[0], cells: numbers.slice(1) };
  return { line: last + 1, problem: `The file ends after ${count(numbers.length, 'number')}. ${SHAPE}` };
}
