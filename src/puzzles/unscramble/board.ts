export interface Move {
  readonly line: 'row' | 'column';
  /** From 0, at the top or the left. */
  readonly index: number;
  /** Positive is right or down. */
  readonly by: number;
}

/** A square of tiles, row by row. It never changes: a move gives a new board, so history can keep the old one. */
export class Board {
  readonly size: number;

  constructor(readonly tiles: readonly string[]) {
    this.size = Math.sqrt(tiles.length);
  }

  /** The cells of the row or column that a move turns, in order. */
  cellsOf({ line, index }: Move): number[] {
    const { size } = this;
    return Array.from({ length: size }, (_, i) => (line === 'row' ? index * size + i : i * size + index));
  }

  rotate(move: Move): Board {
    const cells = this.cellsOf(move);
    const tiles = [...this.tiles];
    const shift = (move.by % this.size) + this.size;
    cells.forEach((cell, i) => (tiles[cells[(i + shift) % this.size]] = this.tiles[cell]));
    return new Board(tiles);
  }

  rows(): string[][] {
    return Array.from({ length: this.size }, (_, row) => this.tiles.slice(row * this.size, (row + 1) * this.size));
  }

  equals(other: Board): boolean {
    return this.tiles.every((tile, cell) => tile === other.tiles[cell]);
  }

  toString(): string {
    return this.tiles.join('');
  }
}
