import { Random } from '../../runtime/random.js';
import { type Cells, type Direction, SIDE, slide } from './grid.js';

export interface Game {
  readonly cells: Cells;
  readonly score: number;
  /** Seeds the next tile. Undo takes it back too, so undoing and moving again never buys a better tile. */
  readonly seed: number;
}

function addTile({ cells, score, seed }: Game): Game {
  const random = new Random(seed);
  const place = random.pick(cells.flatMap((tile, cell) => (tile === 0 ? [cell] : [])));
  const tile = random.below(10) === 0 ? 4 : 2;
  return { cells: cells.map((old, cell) => (cell === place ? tile : old)), score, seed: random.state };
}

/** An opening 4 becomes a 2 where it would win at once. */
export function newGame(seed: number, target = Infinity): Game {
  const game = addTile(addTile({ cells: Array<number>(SIDE * SIDE).fill(0), score: 0, seed }));
  return { ...game, cells: game.cells.map((tile) => (tile < target ? tile : 2)) };
}

/** The game after a move, or nothing if no tile can go that way. */
export function move({ cells, score, seed }: Game, direction: Direction): Game | undefined {
  const slid = slide(cells, direction);
  return slid.changed ? addTile({ cells: slid.cells, score: score + slid.gained, seed }) : undefined;
}
