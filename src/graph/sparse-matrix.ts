import { IntList } from './int-list.js';

/** A square matrix that holds only the entries it is given, each found in constant time, and chained by row and column. */
export class SparseMatrix {
  readonly row = new IntList();
  readonly column = new IntList();
  readonly value: number[] = [];
  /** Each chain starts at its newest entry, and ends with -1. */
  readonly lastInRow: Int32Array;
  readonly lastInColumn: Int32Array;
  readonly earlierInRow = new IntList();
  readonly earlierInColumn = new IntList();
  private table: Int32Array;

  /** Room is made at once for the `expected` number of entries. */
  constructor(size: number, expected: number) {
    this.table = new Int32Array(2 ** Math.ceil(Math.log2(expected * 2))).fill(-1);
    this.lastInRow = new Int32Array(size).fill(-1);
    this.lastInColumn = new Int32Array(size).fill(-1);
  }

  /** The number of the entry, or -1. */
  find(row: number, column: number): number {
    return this.table[this.slot(row, column)];
  }

  /** Adds an entry that is not there yet. */
  insert(row: number, column: number, value: number): void {
    const entry = this.value.push(value) - 1;
    this.row.push(row);
    this.column.push(column);
    this.earlierInRow.push(this.lastInRow[row]);
    this.earlierInColumn.push(this.lastInColumn[column]);
    this.lastInRow[row] = this.lastInColumn[column] = this.table[this.slot(row, column)] = entry;
    if (entry * 2 < this.table.length) return;
    this.table = new Int32Array(this.table.length * 4).fill(-1);
    for (let each = 0; each <= entry; each++)
      this.table[this.slot(this.row.items[each], this.column.items[each])] = each;
  }

  private slot(row: number, column: number): number {
    const { table } = this;
    const hash = Math.imul(Math.imul(row, 0x85ebca6b) ^ column, 0x9e3779b1);
    for (let at = (hash ^ (hash >>> 15)) & (table.length - 1); ; at = (at + 1) & (table.length - 1)) {
      const entry = table[at];
      if (entry < 0 || (this.row.items[entry] === row && this.column.items[entry] === column)) return at;
    }
  }
}
