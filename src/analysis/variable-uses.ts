import { eachStep } from '../story/body.js';
import { type Expression, namesIn } from '../runtime/expression.js';
import type { Page, Story } from '../story/story.js';

/** The first place on a page that sets a variable, or that reads it. */
export interface Use {
  readonly page: Page;
  readonly at: number;
}

export interface Uses {
  readonly set: Use[];
  readonly read: Use[];
  /** What is assigned to it, anywhere. */
  readonly assigned: Expression[];
}

/** By slot, in story order. `coins += 1` sets coins, and does not count as reading it. */
export function variableUses(story: Story): Uses[] {
  const all = story.variables.map((): Uses => ({ set: [], read: [], assigned: [] }));
  const usesOf = (name: string): Uses => all[story.slots.get(name) as number];
  for (const page of story.pages) {
    const note = (uses: Use[], at: number): void => {
      if (uses.at(-1)?.page !== page) uses.push({ page, at });
    };
    const read = (expression: Expression | undefined, at: number, except?: string): void => {
      for (const name of expression ? namesIn(expression) : []) if (name !== except) note(usesOf(name).read, at);
    };
    eachStep(page.body.steps, (step) => {
      if (step.kind === 'print') read(step.value, step.at);
      if (step.kind === 'choice') read(step.needs, step.at);
      if (step.kind === 'if') for (const { test, at } of step.branches) read(test, at);
      if (step.kind !== 'set') return;
      for (const { name, value } of step.assignments) {
        note(usesOf(name).set, step.at);
        usesOf(name).assigned.push(value);
        read(value, step.at, name);
      }
    });
  }
  return all;
}
