import type { Program, ProgramPage } from '../runtime/program.js';
import type { Step } from '../runtime/steps.js';
import type { Page, Story } from './story.js';

/** A choice's step is its part, to save memory, so its label must be left behind. */
export const stepsAsJson = (steps: readonly Step[], without: RegExp = /^label$/): string =>
  JSON.stringify(steps, (key, value: unknown) => (without.test(key) ? undefined : value));

function programPageOf({ id, role, body, firstPiece, visited, visits, returns }: Page): ProgramPage {
  const steps = JSON.parse(stepsAsJson(body.steps)) as Step[];
  return { id, role, body: { steps }, firstPiece, visited, visits, returns };
}

/** The story's logic as plain JSON, with these of its pages. */
export function programOf(story: Story, pages: readonly Page[] = story.pages): Program {
  const { lang, strings } = story.settings;
  return {
    pages: pages.map(programPageOf),
    footer: story.footer?.id,
    variables: story.variables.map(({ name, start, min, max }) => ({ name, start, min, max })),
    sets: [...story.sets.values()].map(({ name, items }) => ({ name, items })),
    destinations: [...story.destinations],
    settings: { lang, strings: { nothing: strings.nothing } },
  };
}
