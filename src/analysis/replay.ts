import type { RouteStep } from '../diagnostics/finding.js';
import type { StoryGraph } from '../expand/story-graph.js';
import { unfold } from '../story/unfold.js';
import { labelsOf } from '../story/words.js';
import { countWords } from './word-count.js';

/** What a reader meets in one state. */
interface Reading {
  readonly labels: readonly string[];
  readonly words: number;
}

/** Follows routes. A page may have millions of choices, so it is run only for its words, and then only once. */
export class Replay {
  private readonly readings = new Map<number, Reading>();

  constructor(private readonly graph: StoryGraph) {}

  /** The state at each step. */
  statesOn(route: readonly RouteStep[]): number[] {
    const states = [0];
    for (const { choice } of route) if (choice) states.push(this.after(states[states.length - 1], choice));
    return states;
  }

  read(state: number): Reading {
    let reading = this.readings.get(state);
    if (!reading) {
      const shown = unfold(this.graph.story, this.graph.sceneAt(state));
      reading = { labels: labelsOf(shown), words: countWords(shown.content) + countWords(shown.footer) };
      this.readings.set(state, reading);
    }
    return reading;
  }

  private after(state: number, choice: number): number {
    const { graph } = this;
    const { size, parent, parentChoice, first, edges } = graph.expansion;
    // The search numbered the states in order of parent and choice, so a step of a shortest route can be looked up.
    let [low, high] = [state, size - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((parent[middle] - state || parentChoice[middle] - choice) < 0) low = middle + 1;
      else high = middle;
    }
    if (parent[low] === state && parentChoice[low] === choice) return low;
    const noneLocked = first[state + 1] - first[state] === this.read(state).labels.length;
    return noneLocked ? edges[first[state] + choice - 1] : graph.nextStates(state, graph.sceneAt(state))[choice - 1];
  }
}
