/** A growing list of 32-bit integers, kept outside the JavaScript heap. */
export class IntList {
  items = new Int32Array(64);
  length = 0;

  push(item: number): void {
    if (this.length === this.items.length) {
      const larger = new Int32Array(this.length * 2);
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length++] = item;
  }

  view(): Int32Array {
    return this.items.subarray(0, this.length);
  }
}
