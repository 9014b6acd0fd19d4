import { postOrder } from '../graph/order.js';
import type { Step } from '../story/body.js';
import { type Assignment, type Expression, namesIn } from '../runtime/expression.js';
import type { Choice, SetPart } from '../story/parts.js';
import { footerOf, type Page, pageOf, type Story } from '../story/story.js';

/** For each page, a bit for each slot: whether the variable's value on arrival can still matter. */
export type Liveness = readonly Uint8Array[];

export const isLive = (bits: Uint8Array, slot: number): boolean => ((bits[slot >> 3] >> (slot & 7)) & 1) === 1;

/** A choice, and the sets that wait for it. One under an `{if}` is not sure to run. */
interface Exit {
  choice?: Choice;
  readonly sets: { readonly set: SetPart; readonly sure: boolean }[];
}

/** Works backwards through pages. A set of variables is a bigint with a bit for each slot. */
class Backward {
  readonly onArrival: bigint[];
  private readonly reads = new Map<Expression, bigint>();
  /** The deferred sets that matter, on the page in hand. */
  private readonly wanted = new Set<SetPart>();
  /** Rises at each step that a reader could notice, so an `{if}` can tell whether its branches hold one. */
  private noticed = 0;

  constructor(private readonly story: Story) {
    this.onArrival = story.pages.map(() => 0n);
  }

  stepsOf(page: Page): Step[] {
    return [...page.body.steps, ...(footerOf(this.story, page)?.body.steps ?? [])];
  }

  exitsOf(steps: readonly Step[], exits: Exit[] = [], item?: Exit, sure = true): Exit[] {
    for (const step of steps) {
      if (step.kind === 'choice' && item && !item.choice) item.choice = step;
      else if (step.kind === 'choice') exits.push({ choice: step, sets: [] });
      else if (step.kind === 'set' && step.deferred) item?.sets.push({ set: step, sure });
      else if (step.kind === 'if') for (const branch of step.branches) this.exitsOf(branch.steps, exits, item, false);
      else if (step.kind === 'menu' || (step.kind === 'item' && item)) this.exitsOf(step.steps, exits, item, sure);
      else if (step.kind === 'include') this.exitsOf(pageOf(this.story, step.target).body.steps, exits, item, sure);
      else if (step.kind === 'item') {
        const exit: Exit = { sets: [] };
        exits.push(exit);
        this.exitsOf(step.steps, exits, exit);
      }
    }
    return exits;
  }

  /** What is live on arrival at the page, by what is known so far of the pages that it leads to. */
  page(page: Page): bigint {
    const steps = this.stepsOf(page);
    let atFoot = 0n;
    this.wanted.clear();
    for (const { choice, sets } of this.exitsOf(steps)) {
      let live = choice ? this.onArrival[pageOf(this.story, choice.target).index] : 0n;
      if (page.visited) live &= ~this.bit(page.visited);
      for (const { set, sure } of sets.toReversed()) {
        const noticed = this.noticed;
        live = this.assignments(set.assignments, live) | (sure ? 0n : live);
        if (this.noticed > noticed) this.wanted.add(set);
      }
      atFoot |= live;
    }
    return this.before(steps, atFoot);
  }

  private before(steps: readonly Step[], after: bigint): bigint {
    return steps.reduceRight((live, step) => this.step(step, live), after);
  }

  private step(step: Step, live: bigint): bigint {
    switch (step.kind) {
      case 'set':
        if (this.wanted.has(step)) this.noticed++;
        return step.deferred ? live : this.assignments(step.assignments, live);
      case 'if': {
        const noticed = this.noticed;
        let joined = step.branches[step.branches.length - 1].test ? live : 0n;
        let tests = 0n;
        for (const branch of step.branches.toReversed()) {
          joined |= this.before(branch.steps, live);
          if (this.noticed > noticed) tests |= this.read(branch.test);
        }
        return joined | tests;
      }
      case 'menu':
      case 'item':
        return this.before(step.steps, live);
      case 'include':
        return this.before(pageOf(this.story, step.target).body.steps, live);
      default:
        this.noticed++;
        if (step.kind === 'end') return 0n;
        if (step.kind === 'prose') return live;
        return live | this.read(step.kind === 'print' ? step.value : step.needs);
    }
  }

  /** What an assignment reads is live only if what it sets is, so `turns += 1` alone keeps nothing alive. */
  private assignments(assignments: readonly Assignment[], after: bigint): bigint {
    return assignments.reduceRight((live, { name, value }) => {
      if (!(live & this.bit(name))) return live;
      this.noticed++;
      return (live ^ this.bit(name)) | this.read(value);
    }, after);
  }

  private bit(name: string): bigint {
    return 1n << BigInt(this.story.slots.get(name) as number);
  }

  private read(expression?: Expression): bigint {
    if (!expression) return 0n;
    const bits = this.reads.get(expression) ?? namesIn(expression).reduce((all, name) => all | this.bit(name), 0n);
    this.reads.set(expression, bits);
    return bits;
  }
}

function toBytes(bits: bigint): Uint8Array {
  const digits = bits.toString(16);
  return Buffer.from(digits.length % 2 ? `0${digits}` : digits, 'hex').reverse();
}

export function findLiveness(story: Story): Liveness {
  const { pages, variables } = story;
  if (!variables.length) return new Array<Uint8Array>(pages.length).fill(toBytes(0n));
  const backward = new Backward(story);
  const targets = pages.map((page) =>
    backward
      .exitsOf(backward.stepsOf(page))
      .flatMap(({ choice }) => (choice ? pageOf(story, choice.target).index : [])),
  );
  const leadingTo = pages.map(() => new Set<number>());
  targets.forEach((each, from) => each.forEach((target) => leadingTo[target].add(from)));

  // One sweep settles a story without loops. Turning round each time carries news both ways along a corridor.
  const order = postOrder(pages.length, (index) => targets[index]);
  const unsettled = new Set(order);
  for (; unsettled.size; order.reverse()) {
    for (const index of order) {
      if (!unsettled.delete(index)) continue;
      const live = backward.page(pages[index]);
      if (live === backward.onArrival[index]) continue;
      backward.onArrival[index] = live;
      for (const earlier of leadingTo[index]) unsettled.add(earlier);
    }
  }
  return backward.onArrival.map(toBytes);
}
