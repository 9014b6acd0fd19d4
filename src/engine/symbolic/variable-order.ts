// A diagram is small when variables that go together stand together.
import { slotsOf } from '../../runtime/program.js';
import { type ChoiceStep, childrenOf, type Step, writesOf } from '../../runtime/steps.js';
import { type Page, pageOf, type Story } from '../../story/story.js';
import { stepsWithFooter } from '../exits.js';

/** A number that is set in this many places belongs to the whole story, and not to one corner of it. */
const WIDELY_SET = 5;

/** The slots that these steps set and the choices that they offer, each choice after its own effects. */
function eventsIn(story: Story, page: Page, steps: readonly Step[], events: (number | ChoiceStep)[]): void {
  for (const step of steps) {
    for (const { name } of writesOf(step)) {
      // Emptying a set says nothing of which items go together.
      if (!story.sets.has(name)) events.push(...slotsOf(story, name, page));
    }
    if (step.kind === 'choice' || step.kind === 'goto') events.push(step);
    if (step.kind === 'include') eventsIn(story, page, pageOf(story, step.target).body.steps, events);
    const first = events.length;
    for (const children of childrenOf(step)) eventsIn(story, page, children, events);
    if (step.kind !== 'item') continue;
    const inItem = events.splice(first);
    for (const event of inItem) if (typeof event === 'number') events.push(event);
    for (const event of inItem) if (typeof event !== 'number') events.push(event);
  }
}

/**
 * Every slot, top first. Texts lead, since they often say where the reader is, and then the widely set numbers. The rest
 * follow as a depth-first reader sets them, which puts a `{once}` beside what its choice leads to.
 */
export function variableOrder(story: Story): number[] {
  const { variables, pages } = story;
  const timesSet = new Map<number, number>();
  const seen = new Set<Page>();
  const stack: (number | Page)[] = [...pages.filter(({ role }) => role === 'page').reverse(), story.start];
  for (let next; (next = stack.pop()) !== undefined;) {
    if (typeof next === 'number') {
      timesSet.set(next, (timesSet.get(next) ?? 0) + 1);
    } else if (!seen.has(next)) {
      const page = next;
      const events: (number | ChoiceStep)[] = [page.visited, page.visits].flatMap(
        (name) => story.slots.get(name ?? '') ?? [],
      );
      seen.add(page);
      eventsIn(story, page, stepsWithFooter(story, page), events);
      for (const event of events.reverse()) {
        if (typeof event === 'number') stack.push(event);
        else if (event.via === undefined) stack.push(pageOf(story, event.target));
      }
    }
  }
  const tier = (slot: number): number => {
    const { start } = variables[slot];
    return typeof start === 'string' ? 0 : typeof start === 'number' && (timesSet.get(slot) ?? 0) >= WIDELY_SET ? 1 : 2;
  };
  return [...new Set([...timesSet.keys(), ...variables.keys()])].sort((a, b) => tier(a) - tier(b));
}
