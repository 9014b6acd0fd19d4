import type { Direction } from './2048/grid.js';
import type { PuzzleStrings } from '../strings/en/puzzles.js';
import type { Move } from './unscramble/board.js';
import { lineName } from './unscramble/notation.js';

export function tellDirection(direction: Direction, strings: PuzzleStrings): string {
  const { puzzleLeft: left, puzzleRight: right, puzzleUp: up, puzzleDown: down } = strings;
  return { left, right, up, down }[direction];
}

/** As in `Column B: up 2`. */
export function tellMove({ line, index, by }: Move, strings: PuzzleStrings): string {
  const direction = line === 'row' ? (by > 0 ? 'right' : 'left') : by > 0 ? 'down' : 'up';
  const name = `${line === 'row' ? strings.puzzleRow : strings.puzzleColumn} ${lineName(line, index)}`;
  return `${name}: ${tellDirection(direction, strings)} ${Math.abs(by)}`;
}
