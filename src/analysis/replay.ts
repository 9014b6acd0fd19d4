import type { RouteStep } from '../diagnostics/finding.js';
import type { StoryGraph } from '../expand/story-graph.js';
import { unfold } from '../story/unfold.js';
import { labelsOf } from '../story/words.js';

/** Follows routes. A page may have millions of choices, so it is run only for its words, and then only once. */
export class Replay {
  private readonly labels = new Map<number, readonly string[]>();

  constructor(private readonly graph: StoryGraph) {}

  /** The state at each step. */
  statesOn(route: readonly RouteStep[]): number[] {
    const states = [0];
    for (const { choice } of route) if (choice) states.push(this.after(states[states.length - 1], choice));
    return states;
  }

  /** The words of the choices that a state shows. */
  labelsAt(state: number): readonly string[] {
    let labels = this.labels.get(state);
    if (!labels) this.labels.set(state, (labels = labelsOf(unfold(this.graph.story, this.graph.sceneAt(state)))));
    return labels;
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
    const noneLocked = first[state + 1] - first[state] === this.labelsAt(state).length;
    return noneLocked ? edges[first[state] + choice - 1] : graph.nextStates(state, graph.sceneAt(state))[choice - 1];
  }
}
