// A roll as numbers: what to throw on paper, and which results lead to which outcome.
import type { Draw } from '../../runtime/dice.js';
import type { RollPage, Variant } from '../../story/paging.js';
import { fill, type Strings } from '../../strings/strings.js';

export interface RollOutcome {
  readonly odds: number;
  /** Where one draw decides: its results that lead here. */
  readonly results?: readonly number[];
}

export interface RollTable<Outcome extends RollOutcome = RollOutcome> {
  /** The draw, if one alone decides. */
  readonly draw?: Draw;
  readonly outcomes: readonly Outcome[];
}

export interface PaperTable<Outcome> {
  /** As in "Roll two dice." */
  readonly instruction: string;
  /** What it asks for, unless no ordinary dice fit. */
  readonly dice?: Draw;
  /** Lowest first. `numbers` is text, as in "2–5, 12". */
  readonly rows: readonly { readonly numbers: string; readonly outcome: Outcome }[];
  /** Where no ordinary dice fit: the reader needs a number from 1 to this, which is 100 unless there are more outcomes. */
  readonly outOf?: number;
  /** Whether the table's odds differ from the story's. */
  readonly rounded: boolean;
}

/** The commonest first. */
const ORDINARY_SIDES = [6, 4, 8, 10, 12, 20];

const run = (first: number, length: number): number[] => Array.from({ length }, (_, i) => first + i);

/** A roll page's roll. `linkTo` gives what else an outcome should have, such as its address. */
export function rollOf<Link>(
  { outcomes, table }: RollPage,
  linkTo: (variant: Variant) => Link,
): RollTable<RollOutcome & Link> {
  const linked = outcomes.map(({ variant, odds }) => ({ ...linkTo(variant), odds, results: [] as number[] }));
  table?.outcomes.forEach((outcome, i) => linked[outcome].results.push(table.draw.count * table.draw.least + i));
  return { draw: table?.draw, outcomes: linked };
}

/** Shares `total` out in whole numbers, at least one each. The rarest go first, so that the common ones bear the cost. */
export function apportion(odds: readonly number[], total: number): number[] {
  const shares = odds.map(() => 0);
  let oddsLeft = odds.reduce((sum, each) => sum + each, 0);
  let left = total;
  for (const i of [...odds.keys()].sort((a, b) => odds[a] - odds[b])) {
    shares[i] = Math.max(1, Math.round((left * odds[i]) / oddsLeft));
    left -= shares[i];
    oddsLeft -= odds[i];
  }
  return shares;
}

/** The same roll on dice that people own, if it can be made exactly: one in three is two faces of six. */
export function onOrdinaryDice<Outcome extends RollOutcome>(roll: RollTable<Outcome>): RollTable<Outcome> | undefined {
  if (!roll.draw) return undefined;
  const { count, least, most } = roll.draw;
  if (least === 1 && ORDINARY_SIDES.includes(most)) return roll;
  const size = most - least + 1;
  const sides = count === 1 && ORDINARY_SIDES.find((each) => each % size === 0);
  if (!sides) return undefined;
  const facesOf = (result: number): number[] => run(((result - least) * sides) / size + 1, sides / size);
  const outcomes = roll.outcomes.map((outcome) => ({ ...outcome, results: outcome.results?.flatMap(facesOf) }));
  return { draw: { kind: 'dice', count, least: 1, most: sides }, outcomes };
}

function inRanges(numbers: readonly number[]): string {
  const ranges: [number, number][] = [];
  for (const number of [...numbers].sort((a, b) => a - b)) {
    const last = ranges.at(-1);
    if (last?.[1] === number - 1) last[1] = number;
    else ranges.push([number, number]);
  }
  return ranges.map(([first, last]) => (first === last ? `${first}` : `${first}–${last}`)).join(', ');
}

/** Any other dice are named by their notation, as in "3d8". */
export const hasWordsFor = (count: number, sides: number): boolean => sides === 6 && count <= 2;

export function diceInstruction(count: number, sides: number, strings: Strings): string {
  if (hasWordsFor(count, sides)) return count === 1 ? strings.rollOneDie : strings.rollTwoDice;
  return fill(strings.rollDice, { dice: `${count}d${sides}` });
}

function outOfHundred<Outcome extends RollOutcome>(
  { draw, outcomes }: RollTable<Outcome>,
  strings: Strings,
): PaperTable<Outcome> {
  const outOf = Math.max(100, 10 ** String(outcomes.length - 1).length);
  const shares = apportion(
    outcomes.map(({ odds }) => odds),
    outOf,
  );
  // A d100 is rolled as it stands, since the page may print its result.
  const isOwn = draw?.count === 1 && draw.least === 1 && draw.most === outOf;
  let next = 1;
  const rows = outcomes.map((outcome, i) => {
    const numbers = (isOwn && outcome.results) || run(next, shares[i]);
    next += shares[i];
    return { numbers: inRanges(numbers), outcome };
  });
  const rounded = outcomes.some(({ odds }, i) => Math.abs(shares[i] / outOf - odds) > 1e-9);
  return { instruction: fill(strings.rollHundred, { most: outOf }), rows, outOf, rounded };
}

export function paperTable<Outcome extends RollOutcome>(
  roll: RollTable<Outcome>,
  strings: Strings,
): PaperTable<Outcome> {
  const ordinary = onOrdinaryDice(roll);
  const table = ordinary?.draw
    ? {
        instruction: diceInstruction(ordinary.draw.count, ordinary.draw.most, strings),
        dice: ordinary.draw,
        rows: ordinary.outcomes.map(({ results = [] }, i) => ({
          numbers: inRanges(results),
          outcome: roll.outcomes[i],
        })),
        rounded: false,
      }
    : outOfHundred(roll, strings);
  return { ...table, rows: [...table.rows].sort((a, b) => parseInt(a.numbers) - parseInt(b.numbers)) };
}
