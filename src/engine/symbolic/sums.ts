// Sums of several variables. Added in the order written, three percentages cost millions of steps; added from the foot of
// the diagram up, each term only puts a few nodes on top of the rest.
import { type Diagram, LEAF, NONE } from '../../graph/diagram-table.js';
import type { Diagrams } from '../../graph/diagrams.js';
import type { Value } from '../../runtime/expression.js';
import { addCase, always, type Cases, combineCases, type Outcome } from './cases.js';

export interface Term {
  readonly cases: Cases;
  readonly sign: number;
}

type Numbers = ReadonlyMap<number, Diagram>;

/** Whether they are numbers that can neither fail nor overflow, so that their order makes no difference. */
export function commute(terms: readonly Term[]): boolean {
  const sizeOf = (value: Outcome): number => (typeof value === 'number' ? Math.abs(value) : Infinity);
  const most = ({ cases }: Term): number =>
    [...cases.keys()].reduce((all: number, each) => Math.max(all, sizeOf(each)), 0);
  return Number.isSafeInteger(terms.reduce((sum, term) => sum + most(term), 0));
}

function topFirst(diagrams: Diagrams, terms: readonly Term[]): Term[] {
  const topOf = ({ cases }: Term): number =>
    [...cases.values()].reduce((top, when) => Math.min(top, diagrams.topOf(when)), LEAF);
  return terms.map((term) => ({ ...term, top: topOf(term) })).sort((a, b) => a.top - b.top);
}

export const sumOf = (diagrams: Diagrams, terms: readonly Term[]): Cases =>
  topFirst(diagrams, terms).reduceRight(
    (sum, { cases, sign }) => combineCases(diagrams, cases, sum, (a, b) => sign * (a as number) + (b as number)),
    always(0),
  );

/** `test` compares the sum with zero. It is given only the sum's sign. */
export function compareSum(diagrams: Diagrams, terms: readonly Term[], test: (sign: number) => Value): Cases {
  const [top, ...others] = topFirst(diagrams, terms);
  const rest = [...(sumOf(diagrams, others) as Numbers)].sort(([a], [b]) => a - b);
  /** By position in `rest`: where the others add up to less than that, and to at least that. */
  const [below, from] = [[NONE], [NONE]];
  for (const [i, [, when]] of rest.entries()) {
    below.push(diagrams.or(below[i], when));
    from.push(diagrams.or(from[i], rest[rest.length - 1 - i][1]));
  }
  from.reverse();
  const compared = new Map<Outcome, Diagram>();
  const balances = [...(top.cases as Numbers)].map(([value, when]) => [-top.sign * value, when]);
  let at = 0;
  for (const [balance, when] of balances.sort(([a], [b]) => a - b)) {
    while (at < rest.length && rest[at][0] < balance) at++;
    const isLevel = rest.at(at)?.[0] === balance;
    [below[at], isLevel ? rest[at][1] : NONE, from[at + Number(isLevel)]].forEach((part, i) =>
      addCase(diagrams, compared, test(i - 1), diagrams.and(when, part)),
    );
  }
  return compared;
}
