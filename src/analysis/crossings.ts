import type { RouteStep } from '../diagnostics/finding.js';
import type { StoryGraph } from '../engine/exhaustive/story-graph.js';
import type { Offer } from '../runtime/run.js';

/** A choice that leads out of a set of states, in the nearest state where it does. */
export interface Crossing {
  readonly state: number;
  readonly number: number;
  readonly offer: Offer;
  readonly next: number;
}

/** Each choice that can lead from a marked state to an unmarked one, once, nearest first. */
export function* crossings(graph: StoryGraph, marked: Uint8Array): Generator<Crossing> {
  const { size, first, edges } = graph.expansion;
  const seen = new Uint8Array(graph.story.pieces);
  for (let state = 0; state < size; state++) {
    let crosses = false;
    for (let edge = first[state]; marked[state] && !crosses && edge < first[state + 1]; edge++)
      crosses = !marked[edges[edge]];
    if (!crosses) continue;
    const scene = graph.sceneAt(state);
    for (const [i, next] of graph.nextStates(state, scene).entries()) {
      const offer = scene.offers[i];
      const piece = offer.owner.firstPiece + offer.choice.index;
      if (next < 0 || marked[next] || seen[piece]) continue;
      seen[piece] = 1;
      yield { state, number: i + 1, offer, next };
    }
  }
}

export function routeAcross(graph: StoryGraph, { state, number, next }: Crossing): RouteStep[] {
  const route = graph.routeTo(state);
  route[route.length - 1].choice = number;
  return [...route, { page: graph.pageAt(next).id }];
}
