import { lowestDice } from '../runtime/dice.js';
import { slotsOf } from '../runtime/program.js';
import { runPage } from '../runtime/run.js';
import type { Values } from '../runtime/values.js';
import type { Cue, Page, Story } from '../story/story.js';
import { isLive, type Liveness } from './liveness.js';

export const mayRepeat = ({ written }: Liveness, page: Page): boolean =>
  page.draws || written[page.index].some(Boolean);

/**
 * What a reader gains by coming `#back` to a page with these values: each directive, up to the first roll, that
 * changes a value which matters, and then that roll. It changes `values`.
 */
export function repeatsOn(story: Story, liveness: Liveness, page: Page, values: Values): (Cue & { rolls: boolean })[] {
  const repeats: (Cue & { rolls: boolean })[] = [];
  const written = liveness.written[page.index];
  values.dice = lowestDice;
  values.rolls = [];
  const { firstDraw } = runPage(story, page, values, (name, cue) => {
    const matters = slotsOf(story, name, page).some((slot) => isLive(written, slot));
    if (matters && !values.rolls.length) repeats.push({ ...cue, rolls: false });
  });
  return firstDraw ? [...repeats, { owner: firstDraw.owner, at: firstDraw.at, rolls: true }] : repeats;
}
