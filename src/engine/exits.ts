// The ways out of each page, as written. No variable is looked at, so these are all that any game could take.
import { flatMap } from '../quick.js';
import { BACK } from '../runtime/program.js';
import type { ChoiceStep, Effect, Step } from '../runtime/steps.js';
import { footerOf, type Page, pageOf, type Story } from '../story/story.js';

/** Choices, and the effects that wait for any of them. One under an `{if}` is not sure to run. */
export interface Exit {
  readonly choices: ChoiceStep[];
  readonly effects: { readonly effect: Effect; readonly sure: boolean }[];
}

export const stepsWithFooter = (story: Story, page: Page): readonly Step[] => [
  ...page.body.steps,
  ...(footerOf(story, page)?.body.steps ?? []),
];

export function exitsOf(story: Story, steps: readonly Step[], exits: Exit[] = [], item?: Exit, sure = true): Exit[] {
  for (const step of steps) {
    if (step.kind === 'choice' && item) item.choices.push(step);
    else if (step.kind === 'choice' || step.kind === 'goto') exits.push({ choices: [step], effects: [] });
    else if ((step.kind === 'set' || step.kind === 'if') && step.deferred) item?.effects.push({ effect: step, sure });
    else if (step.kind === 'if') for (const branch of step.branches) exitsOf(story, branch.steps, exits, item, false);
    else if (step.kind === 'menu' || (step.kind === 'item' && item)) exitsOf(story, step.steps, exits, item, sure);
    else if (step.kind === 'include') exitsOf(story, pageOf(story, step.target).body.steps, exits, item, sure);
    else if (step.kind === 'item') {
      const exit: Exit = { choices: [], effects: [] };
      exits.push(exit);
      exitsOf(story, step.steps, exits, exit);
    }
  }
  return exits;
}

/**
 * A choice's node in `linksOf`. The pages are the first nodes. Two more stand for all the pages that `#back` and that
 * `#{variable}` can lead to, so that the links do not grow with the square of the story.
 */
export const nodeOf = (story: Story, { target, via }: ChoiceStep): number =>
  via === undefined ? pageOf(story, target).index : story.pages.length + Number(via !== BACK);

/** By node, the nodes that it may lead to. */
export function linksOf(story: Story): number[][] {
  const { pages, destinations } = story;
  const links = pages.map((page) =>
    flatMap(exitsOf(story, stepsWithFooter(story, page)), ({ choices }) =>
      choices.map((choice) => nodeOf(story, choice)),
    ),
  );
  const named = [...new Set(destinations.values())].map((id) => pageOf(story, id).index);
  // A page can be returned to if it leads to a `#back`, perhaps through pages that are never returned to themselves.
  const beforeBack = new Set<number>();
  if (story.slots.has(BACK)) {
    const leadingTo = reversed([...links, [], named]);
    const passedOver = new Set(leadingTo[pages.length]);
    for (const node of passedOver) {
      // A page that has its `#back` only from the footer or an include is remembered when it is left by that too.
      if (pages.at(node)?.returns === false) beforeBack.add(node);
      for (const earlier of leadingTo[node]) {
        const page = pages.at(earlier);
        if (page && !page.returns) beforeBack.add(earlier);
        if (!page || page.returns || page.mayGoto) passedOver.add(earlier);
      }
    }
  }
  return [...links, [...beforeBack], named];
}

export function reversed(links: readonly (readonly number[])[]): number[][] {
  const leadingTo = links.map((): number[] => []);
  links.forEach((targets, from) => {
    for (const target of targets) if (leadingTo[target].at(-1) !== from) leadingTo[target].push(from);
  });
  return leadingTo;
}
