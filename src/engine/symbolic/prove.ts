// The `symbolic` method. docs/proof.md says how it works and what it promises.
import type { Finding } from '../../diagnostics/finding.js';
import { OverBudget, Work } from '../../graph/diagram-table.js';
import { Diagrams } from '../../graph/diagrams.js';
import type { Value } from '../../runtime/expression.js';
import type { Story } from '../../story/story.js';
import { isLive, type Liveness } from '../liveness.js';
import { Distances } from './distances.js';
import { Domains } from './domains.js';
import { Encoding } from './encoding.js';
import { type ProvedFacts, symbolicFacts } from './facts.js';
import { mishapsIn, silentCircles } from './faults.js';
import { Routes } from './routes.js';
import { readingOrder, Space } from './space.js';
import { variableOrder } from './variable-order.js';

export interface ProofOptions {
  /** Scales the work that it may do. */
  readonly budget?: number;
  /** Told now and then what share of the budget is spent, from 0 to 1. */
  readonly onProgress?: (spent: number) => void;
  /** How many nodes may be made between two sweeps of the diagrams, at the least. */
  readonly slack?: number;
}

/** The facts, or the errors that leave the story without any, or the labels of the variables that made it too big. */
export type Proof = { facts: ProvedFacts } | { findings: Finding[] } | { blamed: string[] };

/** In steps of an operation on diagrams. */
const BUDGET = 100_000_000;
const MOST_BLAMED = 5;

/** By slot, the values that some game gives a variable but that have no code, with those that do. */
function escapesFrom(space: Space): Map<number, Set<Value>> {
  const { encoding } = space;
  const escaped = new Map<number, Set<Value>>();
  for (const { from, escapes } of space.movesFrom.flat()) {
    for (const { slot, value, when } of escapes)
      if (space.happens(from, when)) escaped.set(slot, (escaped.get(slot) ?? new Set<Value>()).add(value));
  }
  for (const [slot, values] of escaped) {
    for (const { page } of space.reached) {
      if (!isLive(encoding.liveness.onArrival[page.index], slot)) continue;
      space.pause();
      for (const value of encoding.valuesIn(space.arrivals[page.index], page, slot)) values.add(value);
    }
  }
  return escaped;
}

/** Of the variables that the diagrams hold, those with the most values, and then those with the most nodes. */
function blame({ story, fields, diagrams }: Encoding): string[] {
  const census = diagrams.census();
  const weights = fields
    .map(({ values, levels }, slot) => {
      const nodes = levels.reduce((sum, level) => sum + (census.get(level) ?? 0), 0);
      return { label: story.variables[slot].label, values: values.length, nodes };
    })
    .filter(({ nodes }) => nodes)
    .sort((a, b) => b.values - a.values || b.nodes - a.nodes);
  return weights
    .filter(({ values }) => values * 10 >= weights[0].values)
    .slice(0, MOST_BLAMED)
    .map(({ label }) => label);
}

export function prove(story: Story, liveness: Liveness, { budget = 1, onProgress, slack }: ProofOptions = {}): Proof {
  const allowed = BUDGET * budget;
  const work = new Work(allowed);
  const [slots, pages, domains] = [variableOrder(story), readingOrder(story), new Domains(story)];
  let told = 0;
  const onStep = (): void => {
    const percent = Math.floor(100 * (1 - work.left / allowed));
    if (percent > told) onProgress?.((told = percent) / 100);
  };
  let encoding: Encoding | undefined;
  /** A mishap is real even if the search that met it was not whole. */
  let findings: Finding[] = [];
  try {
    for (;;) {
      encoding = new Encoding(story, liveness, new Diagrams(work, slack), slots, domains);
      const space = new Space(encoding, pages, onStep);
      space.explore();
      if (process.env.TRACE) console.log('explored', allowed - work.left);
      const distances = new Distances(space);
      const routes = new Routes(space, distances);
      findings = mishapsIn(space, distances, routes);
      const escaped = escapesFrom(space);
      const endless = [...escaped].filter(([slot, values]) => !domains.add(slot, values));
      if (endless.length && !findings.length) return { blamed: endless.map(([slot]) => story.variables[slot].label) };
      if (escaped.size && !endless.length) continue;
      if (!findings.length) findings = silentCircles(space, distances, routes);
      return findings.length ? { findings } : { facts: symbolicFacts(space, distances, routes, allowed / 2) };
    }
  } catch (error) {
    if (!(error instanceof OverBudget)) throw error;
    return findings.length ? { findings } : { blamed: encoding ? blame(encoding) : [] };
  } finally {
    if (process.env.TRACE) console.log('spent', allowed - work.left);
    // A route that is asked for later only walks back through sets that exist, and other questions have allowances.
    told = work.left = Infinity;
  }
}
