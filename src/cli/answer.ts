import type { StoryGraph } from '../engine/exhaustive/story-graph.js';
import { openStory } from '../project/open.js';
import type { CheckOptions } from '../project/options.js';
import { storyWriter } from '../terminal/streams.js';
import { stopsAt, withProgress } from './reporting.js';

/** A command that prints the answer to one question about a story's states, in lines. */
export function answering(
  question: (graph: StoryGraph) => string[],
): (story: string, options: CheckOptions) => Promise<number> {
  return async (story, options) => {
    const { graph, findings } = await withProgress(async (progress) => {
      const project = openStory(story, options, progress);
      return project.expand(await project.read());
    });
    if (stopsAt(findings, story, options) || !graph) return 1;
    const lines = question(graph).map((line) => `${line}\n`);
    storyWriter(process.stdout)(lines.join(''));
    return 0;
  };
}
