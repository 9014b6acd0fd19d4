// Where a sheet story's pages can lead, as far as their text tells. No game is played.
import { flatMap } from '../../quick.js';
import { BACK } from '../../runtime/program.js';
import { type ChoiceStep, eachStep, type EndStep } from '../../runtime/steps.js';
import { endingKey, type StoryEnding } from '../../story/paging.js';
import { footerOf, type Page, pageOf, type Story } from '../../story/story.js';

/** A page, what it includes and the footer, each once. */
export function sourcesOf(story: Story, page: Page): Page[] {
  const footer = footerOf(story, page);
  if (!footer && !page.body.includes.length) return [page];
  const sources = new Set(footer ? [page, footer] : [page]);
  for (const { body } of sources) for (const { target } of body.includes) sources.add(pageOf(story, target));
  return [...sources];
}

export const choicesOf = (story: Story, page: Page): ChoiceStep[] =>
  flatMap(sourcesOf(story, page), ({ body }) => body.choices);

/** The pages that a path of links reaches, nearest to the start first. */
export function linkedPages(story: Story): Page[] {
  const pages = new Set([story.start]);
  let hasDestinations = false;
  for (const page of pages) {
    for (const { target, via } of choicesOf(story, page)) {
      if (via === undefined) pages.add(pageOf(story, target));
      if (via === undefined || via === BACK || hasDestinations) continue;
      hasDestinations = true;
      for (const id of story.destinations.values()) pages.add(pageOf(story, id));
    }
  }
  return [...pages];
}

export function endsOf(story: Story, page: Page): { step: EndStep; owner: Page }[] {
  const ends: { step: EndStep; owner: Page }[] = [];
  for (const owner of sourcesOf(story, page))
    eachStep(owner.body.steps, (step) => step.kind === 'end' && ends.push({ step, owner }));
  return ends;
}

/**
 * The story's endings, in story order. Only a search could tell on which pages an unnamed ending of an include or of the
 * footer is met, so a story that has one cannot be counted.
 */
export function countedEndings(story: Story): StoryEnding[] | undefined {
  const endings = new Map<string, StoryEnding>();
  for (const page of linkedPages(story).sort((a, b) => a.index - b.index)) {
    for (const { step, owner } of endsOf(story, page)) {
      if (owner !== page && step.name === undefined) return undefined;
      const ending = { page, kind: step.ending, name: step.name };
      if (!endings.has(endingKey(ending))) endings.set(endingKey(ending), ending);
    }
  }
  return [...endings.values()];
}
