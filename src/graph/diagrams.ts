// Sets and relations as binary decision diagrams. A bit has an even level, and in a relation the odd level below that
// is the same bit afterwards. A diagram is as deep as it has bits, so nothing here recurses.
import { ALL, type Diagram, DiagramTable, hash, HIGH, LOW, NONE, OPERATION_BITS } from './diagram-table.js';

/** The levels whose bits are 1. */
export type Point = ReadonlySet<number>;

const AND = 1;
const OR = 2;
const WITHOUT = 3;
const MEETS = 4;
const FORGET = 5;
const AFTER = 6;
const BEFORE = 7;

/** A frame is its key in the cache, its level, the operands of its high branch, and its low branch once known. */
const FRAME = 7;
const UNKNOWN = -1;
/** As a frame's level: either branch will do. */
const FORGOTTEN = -1;

/** The answer, if it needs no search. */
function shortcut(operation: number, a: Diagram, b: Diagram, bits: Diagram): Diagram {
  switch (operation) {
    case AND:
      return a === NONE || b === ALL || a === b ? a : b === NONE || a === ALL ? b : UNKNOWN;
    case OR:
      return a === ALL || b === NONE || a === b ? a : b === ALL || a === NONE ? b : UNKNOWN;
    case WITHOUT:
      return a === NONE || b === ALL || a === b ? NONE : b === NONE ? a : UNKNOWN;
    case MEETS:
      return a === NONE || b === NONE ? NONE : a === ALL || b === ALL || a === b ? ALL : UNKNOWN;
    default:
      return a === NONE || b === NONE ? NONE : b === ALL && (bits === ALL || a === ALL) ? a : UNKNOWN;
  }
}

export class Diagrams extends DiagramTable {
  private stack = new Int32Array(FRAME * 64);

  and(a: Diagram, b: Diagram): Diagram {
    return this.apply(AND, a, b, ALL, 0);
  }

  or(a: Diagram, b: Diagram): Diagram {
    return this.apply(OR, a, b, ALL, 0);
  }

  without(a: Diagram, b: Diagram): Diagram {
    return this.apply(WITHOUT, a, b, ALL, 0);
  }

  meets(a: Diagram, b: Diagram): boolean {
    return this.apply(MEETS, a, b, ALL, 0) === ALL;
  }

  /** The points that differ from one of a set's only in the bits of a `cube`. */
  forget(set: Diagram, bits: Diagram): Diagram {
    return this.apply(FORGET, set, ALL, bits, 0);
  }

  /** Where a relation leads from a set. `dropped` is a `cube` of the bits that it changes, and any others to forget. */
  after(set: Diagram, relation: Diagram, dropped: Diagram): Diagram {
    return this.apply(AFTER, set, relation, dropped, 0);
  }

  /** From where a relation can lead into a set. `changed` is a `cube` of the bits that it changes. */
  before(set: Diagram, relation: Diagram, changed: Diagram): Diagram {
    return this.apply(BEFORE, set, relation, changed, 0);
  }

  /** The set of one point, over these levels, which rise. Without a point, all their bits are 1. */
  cube(levels: readonly number[], point?: Point): Diagram {
    this.work.spend(levels.length);
    return levels.reduceRight(
      (rest, level) => (!point || point.has(level) ? this.node(level, NONE, rest) : this.node(level, rest, NONE)),
      ALL,
    );
  }

  /** The level of the first bit that it looks at. */
  topOf(set: Diagram): number {
    return this.nodes[set * 4];
  }

  has(set: Diagram, point: Point): boolean {
    const { nodes } = this;
    while (set > ALL) set = nodes[set * 4 + (point.has(nodes[set * 4]) ? HIGH : LOW)];
    return set === ALL;
  }

  /** The least point of a set that is not empty. */
  pick(set: Diagram): Point {
    const { nodes } = this;
    const point = new Set<number>();
    for (; set > ALL; set = nodes[set * 4 + LOW] || nodes[set * 4 + HIGH])
      if (nodes[set * 4 + LOW] === NONE) point.add(nodes[set * 4]);
    return point;
  }

  /** How many points a set has, over rising levels among which are all its own. */
  count(set: Diagram, levels: readonly number[]): number {
    const { nodes } = this;
    const ranks = new Map(levels.map((level, rank) => [level, rank]));
    const rankOf = (node: Diagram): number => ranks.get(nodes[node * 4]) ?? levels.length;
    const counts = new Map([[ALL, 1]]);
    const from = (rank: number, node: Diagram): number =>
      node === NONE ? 0 : (counts.get(node) as number) * 2 ** (rankOf(node) - rank);
    for (const stack = set > ALL ? [set] : []; stack.length;) {
      const node = stack[stack.length - 1];
      const [low, high] = [nodes[node * 4 + LOW], nodes[node * 4 + HIGH]];
      this.work.spend(1);
      if (low !== NONE && !counts.has(low)) stack.push(low);
      else if (high !== NONE && !counts.has(high)) stack.push(high);
      else counts.set(stack.pop() as Diagram, from(rankOf(node) + 1, low) + from(rankOf(node) + 1, high));
    }
    return from(0, set);
  }

  /** `base` is how much of the stack is in use. */
  private apply(operation: number, a: Diagram, b: Diagram, bits: Diagram, base: number): Diagram {
    this.work.spend(1);
    for (let top = base; ;) {
      const { nodes } = this;
      let levelA = nodes[a * 4];
      const levelB = nodes[b * 4];
      if (operation >= FORGET && a !== NONE && b !== NONE && a + b > 2 * ALL) {
        const pair = Math.min(levelA, levelB) & ~1;
        while (nodes[bits * 4] < pair) bits = nodes[bits * 4 + HIGH];
      }
      let result = shortcut(operation, a, b, bits);
      if (result === UNKNOWN) {
        const { cache } = this;
        const key = (bits << OPERATION_BITS) | operation;
        const at = (hash(a, b, key) << 2) & (cache.length - 1);
        if (cache[at] === a && cache[at + 1] === b && cache[at + 2] === key) {
          result = cache[at + 3];
        } else {
          this.work.spend(1);
          if (operation === BEFORE && levelA === nodes[bits * 4]) levelA++;
          const level = Math.min(levelA, levelB);
          const forgets = operation === MEETS || (operation === BEFORE ? level & 1 : level === nodes[bits * 4]);
          const stack = top < this.stack.length ? this.stack : this.deepen();
          stack[top] = a;
          stack[top + 1] = b;
          stack[top + 2] = key;
          stack[top + 3] = forgets ? FORGOTTEN : operation === AFTER ? level & ~1 : level;
          stack[top + 4] = levelA === level ? nodes[a * 4 + HIGH] : a;
          stack[top + 5] = levelB === level ? nodes[b * 4 + HIGH] : b;
          stack[top + 6] = UNKNOWN;
          top += FRAME;
          if (levelA === level) a = nodes[a * 4 + LOW];
          if (levelB === level) b = nodes[b * 4 + LOW];
          continue;
        }
      }
      for (; ; top -= FRAME) {
        if (top === base) return result;
        const { stack } = this;
        const frame = top - FRAME;
        const level = stack[frame + 3];
        const low = stack[frame + 6];
        if (low !== UNKNOWN) {
          result = level === FORGOTTEN ? this.apply(OR, low, result, ALL, top) : this.node(level, low, result);
        } else if (level !== FORGOTTEN || result !== ALL) {
          stack[frame + 6] = result;
          a = stack[frame + 4];
          b = stack[frame + 5];
          bits = stack[frame + 2] >> OPERATION_BITS;
          break;
        }
        this.remember(stack[frame], stack[frame + 1], stack[frame + 2], result);
      }
    }
  }

  private remember(a: Diagram, b: Diagram, key: number, result: Diagram): void {
    const { cache } = this;
    const at = (hash(a, b, key) << 2) & (cache.length - 1);
    cache[at] = a;
    cache[at + 1] = b;
    cache[at + 2] = key;
    cache[at + 3] = result;
  }

  private deepen(): Int32Array {
    const stack = new Int32Array(this.stack.length * 2);
    stack.set(this.stack);
    return (this.stack = stack);
  }
}
