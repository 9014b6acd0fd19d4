import type { Facts } from '../analysis/facts.js';
import { fails } from '../diagnostics/finding.js';
import { openStory } from '../project/open.js';
import type { CheckOptions } from '../project/options.js';
import type { Story } from '../story/story.js';
import { storyWriter } from '../terminal/streams.js';
import { stopsAt, withProgress } from './reporting.js';

/** Prints the answer to one question about every game of a story, in lines. `adapt` may change the story first. */
export async function answer(
  given: string,
  options: CheckOptions,
  question: (facts: Facts) => string[],
  adapt = (story: Story): Story => story,
): Promise<number> {
  const { facts, findings } = await withProgress(async (progress) => {
    const project = openStory(given, options, progress);
    const read = await project.read();
    return project.explore(read.story && !fails(read.findings) ? { ...read, story: adapt(read.story) } : read);
  });
  if (stopsAt(findings, given, options) || !facts) return 1;
  storyWriter(process.stdout)(
    question(facts())
      .map((line) => `${line}\n`)
      .join(''),
  );
  return 0;
}
