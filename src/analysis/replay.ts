import type { RouteStep } from '../diagnostics/finding.js';
import type { StoryGraph } from '../engine/exhaustive/story-graph.js';
import { plainTextIn } from '../story/parts.js';
import type { Page } from '../story/story.js';
import { unfold } from '../story/unfold.js';
import { labelsOf } from '../story/words.js';

/** Such a page shows its text and all its choices as written. It may have millions, so it is best not run. */
export const isPlainText = ({ body }: Page): boolean => plainTextIn(body.content) !== undefined;

/** Follows routes, running as few pages as it can. */
export class Replay {
  private readonly labels = new Map<number, readonly string[]>();

  constructor(private readonly graph: StoryGraph) {}

  /** The state at each step. */
  statesOn(route: readonly RouteStep[]): number[] {
    const states = [0];
    for (const { choice } of route) if (choice) states.push(this.after(states[states.length - 1], choice));
    return states;
  }

  /** The words of a state's choice of this number. */
  labelAt(state: number, number: number): string {
    const { graph } = this;
    const page = graph.pageAt(state);
    const written = page.body.choices.at(number - 1)?.label;
    if (isPlainText(page) && typeof written === 'string') return written;
    let labels = this.labels.get(state);
    if (!labels) {
      labels = labelsOf(unfold(graph.story, graph.sceneAt(state)));
      this.labels.set(state, labels);
    }
    return labels[number - 1];
  }

  private after(state: number, choice: number): number {
    const { graph } = this;
    const { size, parent, parentChoice, first, edges } = graph.expansion;
    // The search numbered the states in order of parent and choice, so a step of a shortest route can be looked up.
    let low = state;
    let high = size - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((parent[middle] - state || parentChoice[middle] - choice) < 0) low = middle + 1;
      else high = middle;
    }
    if (parent[low] === state && parentChoice[low] === choice) return low;
    const page = graph.pageAt(state);
    const noneLocked = isPlainText(page) && first[state + 1] - first[state] === page.body.choices.length;
    return noneLocked ? edges[first[state] + choice - 1] : graph.nextStates(state, graph.sceneAt(state))[choice - 1];
  }
}
