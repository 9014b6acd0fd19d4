import type { Facts } from '../analysis/facts.js';
import { openStory } from '../project/open.js';
import type { CheckOptions } from '../project/options.js';
import { exploreQuest, type Quest } from '../project/quest.js';
import { storyWriter } from '../terminal/streams.js';
import { stopsAt, withProgress } from './reporting.js';

/** Prints the answer to one question about every game of a story, in lines. */
export async function answer(
  given: string,
  options: CheckOptions,
  question: (facts: Facts) => string[],
  quest?: Quest,
): Promise<number> {
  const { facts, findings } = await withProgress(async (progress) => {
    const project = openStory(given, options, progress);
    const read = await project.read();
    return quest ? exploreQuest(project, read, quest) : project.explore(read);
  });
  if (stopsAt(findings, given, options) || !facts) return 1;
  storyWriter(process.stdout)(
    question(facts())
      .map((line) => `${line}\n`)
      .join(''),
  );
  return 0;
}
