import type { Expansion } from '../engine/exhaustive/expand.js';
import { ENDINGS } from '../engine/exhaustive/explore.js';
import { canReach, findComponents } from '../graph/components.js';
import { stoppingOdds } from '../graph/odds.js';
import { once } from '../once.js';

/** What can still happen from each state. */
interface Fates {
  /** Play can stop: at an ending, a dead end or a placeholder. Any other state is trapped. */
  readonly free: Uint8Array;
  readonly canWin: Uint8Array;
  /** For a state where play stops or is trapped, the chance that a random reader ends there. Absent if too costly. */
  readonly odds: () => Float64Array | undefined;
}

/** This is the costly part of the analysis, so it is kept for as long as its expansion is. */
const known = new WeakMap<Expansion, Fates>();

function workOut(expansion: Expansion): Fates {
  const { first, ending } = expansion;
  const components = findComponents(expansion);
  const free = canReach(expansion, components, (state) => first[state] === first[state + 1]);
  const canWin = canReach(expansion, components, (state) => ENDINGS[ending[state]] === 'win');
  return { free, canWin, odds: once(() => stoppingOdds(expansion, components, free)) };
}

export function fatesOf(expansion: Expansion): Fates {
  const fates = known.get(expansion) ?? workOut(expansion);
  known.set(expansion, fates);
  return fates;
}
