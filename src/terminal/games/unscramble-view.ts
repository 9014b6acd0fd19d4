import { visible } from '../../diagnostics/wording.js';
import type { HistoryNode } from '../../history/history.js';
import type { Board } from '../../puzzles/unscramble/board.js';
import type { Scramble } from '../../puzzles/unscramble/game.js';
import { lineName } from '../../puzzles/unscramble/notation.js';
import type { Paint } from '../streams.js';

const LISTED = 20;
const GAP = '     ';
/** Characters that take two columns of a terminal. */
const WIDE = /^[\p{sc=Han}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u30ff\uff01-\uff60]/u;

function grid(board: Board, title: string, paint: Paint, isRight: (cell: number) => boolean): string[] {
  const { size } = board;
  const slot = (text: string): string => (WIDE.test(text) ? ` ${text}` : ` ${text} `);
  const letters = Array.from({ length: size }, (_, index) => slot(lineName('column', index))).join('');
  const rule = '─'.repeat(size * 3);
  const rows = board.rows().map((tiles, row) => {
    const slots = tiles.map((tile, column) => {
      const text = slot(tile === ' ' ? '·' : tile);
      return isRight(row * size + column) ? paint('green', text) : text;
    });
    return `${row} │${slots.join('')}│`;
  });
  return [`   ${title}`.padEnd(size * 3 + 4), `   ${letters} `, `  ┌${rule}┐`, ...rows, `  └${rule}┘`];
}

function list(history: HistoryNode<Scramble>): string {
  const nodes: string[] = [];
  for (const { number, state } of history) {
    nodes.push(`${number}:${state.board.toString()}`);
    if (nodes.length === LISTED) break;
  }
  return nodes.join(' -> ');
}

export function drawUnscramble(history: HistoryNode<Scramble>, paint: Paint): string[] {
  const { board, goal } = history.state;
  const left = grid(board, 'Board', paint, (cell) => board.tiles[cell] === goal.tiles[cell]);
  const right = grid(goal, 'Goal', paint, () => false);
  return [
    '',
    ...left.map((line, i) => (line + GAP + right[i]).trimEnd()),
    `Move ${history.number}`,
    visible(`Board string: ${board.toString()}`),
    visible(`Goal string: ${goal.toString()}`),
    paint('dim', visible(`List is: ${list(history)}`)),
  ];
}
