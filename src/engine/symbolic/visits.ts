// Visits that only vary the text. On a map of rooms they remember the reader's whole path, which no diagram can hold, and
// yet all that they bear on is whether that text is ever shown. Once games have shown it all, they can be forgotten.
import { type Expression, namesIn } from '../../runtime/expression.js';
import { slotsOf } from '../../runtime/program.js';
import { childrenOf, eachStep, type IfStep, readsOf, type Step } from '../../runtime/steps.js';
import { footerOf, type Page, pageOf, type Story } from '../../story/story.js';
import type { Liveness } from '../liveness.js';
import { isEventful } from '../reads.js';

const isText = (step: Step): boolean => step.kind === 'print' || (step.kind === 'prose' && !step.blank);

function onlyShows(step: Step): boolean {
  if (step.kind === 'prose') return true;
  if (step.kind === 'print') return ['literal', 'variable', 'list'].includes(step.value.kind);
  if (step.kind !== 'if' || step.deferred) return false;
  return step.branches.every(({ test, steps }) => !(test && isEventful(test)) && steps.every(onlyShows));
}

const alwaysShows = ({ branches }: IfStep): boolean =>
  !branches[branches.length - 1].test && branches.every(({ steps }) => steps.some(isText));

/** By slot, for each count of visits that does nothing else: the pieces of text that it chooses among. */
export function idleVisits(story: Story): Map<number, number[]> {
  const pieces = new Map<number, number[]>();
  const needed = new Set<number>();
  const slotsIn = (value: Expression, page: Page): number[] =>
    namesIn(value)
      .flatMap((name) => slotsOf(story, name, page))
      .filter((slot) => ['visits', 'visited'].includes(story.variables[slot].origin));

  function addText(step: IfStep, page: Page, owner: Page): void {
    const [slots, own] = [new Set<number>(), [] as number[]];
    eachStep([step], (each) => {
      if (each.kind === 'prose' || each.kind === 'print') own.push(owner.firstPiece + each.piece);
      for (const { value } of readsOf(each)) for (const slot of slotsIn(value, page)) slots.add(slot);
    });
    for (const slot of slots) pieces.set(slot, (pieces.get(slot) ?? []).concat(own));
  }

  /** Until some text is sure to be shown, text may decide whether a `{goto}` is silent. */
  function walk(steps: readonly Step[], page: Page, owner: Page, mayBeSilent: boolean): boolean {
    for (const step of steps) {
      if (step.kind === 'if' && onlyShows(step) && (!mayBeSilent || alwaysShows(step))) {
        addText(step, page, owner);
        mayBeSilent = false;
        continue;
      }
      for (const { value } of readsOf(step)) for (const slot of slotsIn(value, page)) needed.add(slot);
      for (const children of childrenOf(step)) walk(children, page, owner, mayBeSilent);
      const included = step.kind === 'include' && pageOf(story, step.target);
      mayBeSilent = included ? walk(included.body.steps, page, included, mayBeSilent) : mayBeSilent && !isText(step);
    }
    return mayBeSilent;
  }

  for (const page of story.pages) {
    const mayBeSilent = walk(page.body.steps, page, page, page.mayGoto);
    const footer = footerOf(story, page);
    if (footer) walk(footer.body.steps, page, footer, mayBeSilent);
  }
  for (const slot of needed) pieces.delete(slot);
  return pieces;
}

export function forgetting(story: Story, liveness: Liveness, slots: readonly number[]): Liveness {
  const mask = new Uint8Array((story.variables.length >> 3) + 1);
  for (const slot of slots) mask[slot >> 3] |= 1 << (slot & 7);
  return { ...liveness, onArrival: liveness.onArrival.map((bits) => bits.map((byte, i) => byte & ~mask[i])) };
}
