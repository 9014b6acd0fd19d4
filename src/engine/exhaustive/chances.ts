import type { Advice, Chances } from '../../analysis/facts.js';
import { Replay } from '../../analysis/replay.js';
import type { RouteStep } from '../../diagnostics/finding.js';
import type { Expansion } from './expand.js';
import type { StoryGraph } from './story-graph.js';

/** Drops the digits that are only rounding, so that a half reads 0.5. */
const tidy = (chance: number): number => Math.min(1, Number(chance.toPrecision(12)));

export function chancesIn({ story, states }: StoryGraph<Expansion>): Chances | undefined {
  const { start, chances: rolls, ending, endingKinds, endings, fates } = states;
  const chances = fates().odds();
  if (!chances) return undefined;
  const sums = { win: 0, lose: 0, neutral: 0, never: 0 };
  chances.forEach((chance, state) => (sums[endingKinds[ending[state]]?.kind ?? 'never'] += chance));
  const best = rolls ? fates().best()?.chance[start] : fates().canWin[start];
  const { win, lose, neutral, never } = sums;
  return {
    odds: {
      win: tidy(win),
      lose: tidy(lose),
      neutral: tidy(neutral),
      never: tidy(never),
      ...(story.hasDice && { best: best === undefined ? null : tidy(best) }),
    },
    byEnding: endings.map(({ states }) => tidy(states.reduce((sum, state) => sum + chances[state], 0))),
  };
}

export function adviceOn(
  graph: StoryGraph<Expansion>,
  route: readonly RouteStep[],
): (Advice | undefined)[] | undefined {
  const { story, states } = graph;
  const play = states.chances && states.fates().best();
  if (!play) return undefined;
  return new Replay(story).positionsOn(route).map((position, i) => {
    const { choice } = route[i];
    if (!choice) return undefined;
    const state = graph.stateAt(position);
    const nexts = graph.nextStates(state, graph.sceneAt(state));
    const chances = nexts.map((next) => (next < 0 ? null : tidy(play.chance[next])));
    const isAsGood = (chances[choice - 1] ?? 0) >= play.chance[state] * (1 - 1e-9);
    return { chances, best: isAsGood ? choice : nexts.indexOf(play.next[state]) + 1 };
  });
}
