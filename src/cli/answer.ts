import type { Facts } from '../analysis/facts.js';
import { openStory } from '../project/open.js';
import type { CheckOptions } from '../project/options.js';
import { storyWriter } from '../terminal/streams.js';
import { stopsAt, withProgress } from './reporting.js';

/** A command that prints the answer to one question about a story's states, in lines. */
export function answering(
  question: (facts: Facts) => string[],
): (story: string, options: CheckOptions) => Promise<number> {
  return async (story, options) => {
    const { facts, findings } = await withProgress(async (progress) => {
      const project = openStory(story, options, progress);
      return project.explore(await project.read());
    });
    if (stopsAt(findings, story, options) || !facts) return 1;
    const lines = question(facts()).map((line) => `${line}\n`);
    storyWriter(process.stdout)(lines.join(''));
    return 0;
  };
}
