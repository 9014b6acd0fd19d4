import { type Direction, DIRECTIONS } from '../2048/grid.js';
import type { PuzzleStrings } from '../../strings/en/puzzles.js';
import { tellDirection } from '../telling.js';
import { make } from './dom.js';

interface Actions {
  readonly move: (direction: Direction) => void;
  readonly undo: () => void;
  readonly restart: () => void;
}

function button(attributes: Record<string, string>, text: string, act: () => void): HTMLElement {
  const element = make('button', { type: 'button', ...attributes }, text);
  element.addEventListener('click', act);
  return element;
}

/** Buttons for all that keys and dragging can do. */
export function controls(strings: PuzzleStrings, { move, undo, restart }: Actions): HTMLElement {
  const arrows = DIRECTIONS.map((direction) =>
    button({ 'data-way': direction, 'aria-label': tellDirection(direction, strings) }, '', () => move(direction)),
  );
  return make(
    'div',
    { class: 'puzzle-controls' },
    make('div', { dir: 'ltr' }, ...arrows),
    make(
      'div',
      {},
      button({ class: 'puzzle-undo', 'aria-keyshortcuts': 'U' }, strings.puzzleUndo, undo),
      button({}, strings.puzzleRestart, restart),
    ),
  );
}
