import type { Dice, Draw } from '../../runtime/dice.js';
import { runPage } from '../../runtime/run.js';
import type { RollPage, Variant } from '../../story/paging.js';
import type { Scene } from '../../story/story.js';
import { unfoldToDraw } from '../../story/unfold.js';
import { ROLL } from './exploration.js';
import type { StoryGraph } from './story-graph.js';

/** One of the draws, and where each of its results leads, for as long as nothing else has a say. */
interface Decider {
  readonly draw: Draw;
  readonly outcomes: number[];
}

const isSameDraw = (a: Draw, b?: Draw): boolean => a.count === b?.count && a.least === b.least && a.most === b.most;

function tableFor(graph: StoryGraph, state: number, outcomeOf: (next: number) => number): RollPage['table'] {
  const { parent, parentChoice } = graph.states;
  let deciders: (Decider | undefined)[] | undefined;
  graph.eachWay(parent[state], parentChoice[state], false, (next, rolls) => {
    const outcome = outcomeOf(next);
    deciders = (deciders ?? rolls.map(({ draw }) => ({ draw, outcomes: [] }))).map((decider, i) => {
      if (!decider || !isSameDraw(decider.draw, rolls.at(i)?.draw)) return undefined;
      const { draw, result } = rolls[i];
      return (decider.outcomes[result - draw.count * draw.least] ??= outcome) === outcome ? decider : undefined;
    });
    return !deciders.some(Boolean);
  });
  return deciders?.find(Boolean);
}

export function rollPageAt(
  graph: StoryGraph,
  state: number,
  flavour: () => Dice,
  variantOf: (state: number) => Variant,
): { scene: Scene; roll: RollPage } {
  const { story, states, values } = graph;
  const odds = new Map<Variant, number>();
  for (let edge = states.first[state]; edge < states.first[state + 1]; edge++) {
    const variant = variantOf(states.edges[edge]);
    odds.set(variant, (odds.get(variant) ?? 0) + (states.chances as Float64Array)[edge]);
  }
  const positions = new Map([...odds.keys()].map((variant, i) => [variant, i]));
  const table = tableFor(graph, state, (next) => positions.get(variantOf(next)) ?? -1);

  let scene = { ...graph.sceneAt(states.edges[states.first[state]]), page: graph.pageAt(state) };
  let before: RollPage['before'] = { content: [], footer: [] };
  if (states.sort[state] === ROLL) {
    // An outcome may first have been reached from an arrival with other values.
    [values.flavour, values.rolls] = [flavour(), []];
    scene = runPage(story, scene.page, states.numbering.arrivals.restore(states.arrival[state], values));
    before = unfoldToDraw(story, scene);
  }
  return { scene, roll: { before, outcomes: [...odds].map(([variant, each]) => ({ variant, odds: each })), table } };
}
