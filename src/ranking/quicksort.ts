import { Random } from '../runtime/random.js';

/**
 * Sorts in place. A random pivot keeps sorted input at n log n, setting aside all that equals the pivot does the same
 * for equal input, and recursing only into the smaller side keeps the stack at log n.
 */
export function quicksort<Item>(items: Item[], compare: (a: Item, b: Item) => number): Item[] {
  const random = new Random(items.length);

  function swap(i: number, j: number): void {
    const held = items[i];
    items[i] = items[j];
    items[j] = held;
  }

  function sort(start: number, end: number): void {
    while (end - start > 1) {
      const pivot = items[start + random.below(end - start)];
      let less = start;
      let more = end;
      for (let at = start; at < more;) {
        const order = compare(items[at], pivot);
        if (order < 0) swap(less++, at++);
        else if (order > 0) swap(at, --more);
        else at++;
      }
      if (less - start < end - more) {
        sort(start, less);
        start = more;
      } else {
        sort(more, end);
        end = less;
      }
    }
  }

  sort(0, items.length);
  return items;
}
