import type { Direction } from '../2048/grid.js';

/** One kind of puzzle on a page. A move is a string, so that a game can be stored as its moves. */
export interface View<State> {
  readonly start: State;
  readonly help: string;
  /** Nothing, if the move is not possible. */
  after(state: State, move: string): State | undefined;
  isSolved(state: State): boolean;
  isStuck(state: State): boolean;
  draw(state: State): void;
  animate(before: State, move: string): void;
  /** The move, or without one the whole board, for a screen reader. */
  tell(state: State, last?: { before: State; move: string }): string;
  /** The move that a direction button makes. */
  moveFor(direction: Direction): string;
  /** Starts listening to keys and pointers on the board. */
  listen(play: (move: string) => void, current: () => State): void;
}
