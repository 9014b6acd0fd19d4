import { move, newGame } from '../../src/puzzles/2048/game.js';
import { DIRECTIONS, reaches } from '../../src/puzzles/2048/grid.js';
import { folder } from '../support/files.js';

/** Its board is `se  grtnd aleyfm`, and column C up and then row 3 left solve it. */
export const UNSCRAMBLE = 'unscramble scrambles=1 seed=2';

export const gated = (puzzle, settings = 'title: Gate') =>
  folder({
    'story.md': `---\n${settings}\n---\n\n## Gate\n\nIt is shut.\n\n{puzzle ${puzzle}}\n
- {solved} [Go *through*](#garden)\n- [Go back](#road)\n\n## Garden\n\n{win}\n\n## Road\n\n{lose}\n`,
  });

/** Moves that make the target in 2048. */
export function winningMoves(seed, target) {
  const moves = [];
  for (let game = newGame(seed); !reaches(game.cells, target); game = move(game, moves.at(-1))) {
    moves.push(DIRECTIONS.find((way) => move(game, way)));
  }
  return moves;
}
