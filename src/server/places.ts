import type { StoryGraph, Variant } from '../engine/exhaustive/story-graph.js';
import type { Value } from '../runtime/expression.js';
import type { Page } from '../story/story.js';

const REMEMBERED = 500;
/** Past this many, the states furthest from the start are not considered. */
const MOST_STATES = 50_000;

/** One for each variable that differs, and a little less for a number that is close. */
function gap(a: Value, b: Value): number {
  if (typeof a !== 'number' || typeof b !== 'number') return Number(a !== b);
  return Math.abs(a - b) / (Math.abs(a - b) + 1);
}

/** What the reader had on the pages lately shown, so that an edit which removes one can lead to the next best. */
export class Places {
  private readonly byPath = new Map<string, ReadonlyMap<string, Value>>();

  remember(path: string, graph: StoryGraph, { state }: Variant): void {
    if (state === undefined) return;
    this.byPath.delete(path);
    this.byPath.set(path, new Map(graph.liveValues(state).map(({ variable, value }) => [variable.name, value])));
    const [oldest] = this.byPath.keys();
    if (this.byPath.size > REMEMBERED) this.byPath.delete(oldest);
  }

  /** The variant of `page` that is most like the one that was at `path`. */
  nearest(path: string, graph: StoryGraph, page: Page): Variant | undefined {
    const had = this.byPath.get(path);
    if (!had || !graph.isReachable(page)) return graph.variantsOf(page)[0];
    let best = 0;
    let least = Infinity;
    for (const state of graph.statesOf(page).subarray(0, MOST_STATES)) {
      let distance = 0;
      for (const { variable, value } of graph.liveValues(state))
        distance += gap(value, had.get(variable.name) ?? value);
      if (distance < least) [best, least] = [state, distance];
    }
    return graph.variantAt(best);
  }
}
