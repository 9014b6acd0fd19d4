// The interpreter's `evaluate`, for every state at once.
import { ALL, type Diagram, NONE } from '../../graph/diagram-table.js';
import type { Diagrams } from '../../graph/diagrams.js';
import { MOST_COMBINATIONS } from '../../runtime/dice.js';
import type { Expression, Operation, Value } from '../../runtime/expression.js';
import { FUNCTIONS, isOverflow, type Operator, OPERATORS } from '../../runtime/operators.js';
import { addCase, always, type Cases, combineCases, FAILED, mapCases, type Outcome } from './cases.js';
import { commute, compareSum, sumOf, type Term } from './sums.js';

/** What a draw gives: any of its results, its lowest as flavour does, or a failure so that the page stops there. */
export type Luck = 'any' | 'lowest' | 'none';

const isSum = (rest: readonly Operation[]): boolean =>
  rest.every(({ operator }) => OPERATORS[operator].level === 'sum');

export class Evaluation {
  /** The draws so far fall in at most this many ways. Past the limit, the value is not to be trusted. */
  combinations = 1;

  /** `read` gives a variable's value, or those of a set's items from the top of the diagram down. */
  constructor(
    private readonly diagrams: Diagrams,
    private readonly read: (name: string) => Cases[],
    private readonly luck: Luck,
  ) {}

  of(expression: Expression): Cases {
    const { diagrams } = this;
    diagrams.work.spend(4);
    switch (expression.kind) {
      case 'literal':
        return always(expression.value);
      case 'variable':
        return this.read(expression.name)[0];
      case 'not':
        return mapCases(diagrams, this.of(expression.operand), (value) =>
          typeof value === 'boolean' ? !value : value,
        );
      case 'chain':
        return this.chain(expression);
      case 'call': {
        const apply = FUNCTIONS[expression.name] as (a: Value, b: Value) => Value;
        return expression.operands.map((each) => this.of(each)).reduce((a, b) => combineCases(diagrams, a, b, apply));
      }
      case 'count':
        return this.read(expression.name).reduceRight(
          (sum, item) => combineCases(diagrams, item, sum, (held, count) => (count as number) + (held ? 1 : 0)),
          always(0),
        );
      case 'list':
        // It can only be printed, and its words decide nothing.
        return always('');
      case 'dice':
        return this.draw(always(expression.count), always(expression.count * expression.sides), Infinity);
      case 'random':
        return this.draw(this.of(expression.operands[0]), this.of(expression.operands[1]), MOST_COMBINATIONS);
      case 'either':
        return this.either(expression.operands);
    }
  }

  private chain(expression: Expression & { kind: 'chain' }): Cases {
    const { first, rest } = expression;
    if (isSum(rest)) return this.add(this.termsOf(expression));
    const [{ operator, operand }] = rest;
    const { level, apply } = OPERATORS[operator];
    if (level !== 'comparison' || rest.length > 1)
      return rest.reduce((left, next) => this.operate(left, next.operator, this.of(next.operand)), this.of(first));
    const [left, right] = [this.termsOf(first), this.termsOf(operand)];
    const difference = [...left, ...right.map(({ cases, sign }) => ({ cases, sign: -sign }))];
    return commute(difference)
      ? compareSum(this.diagrams, difference, (sign) => apply(sign, 0))
      : this.operate(this.add(left), operator, this.add(right));
  }

  private termsOf(expression: Expression): Term[] {
    if (expression.kind !== 'chain' || !isSum(expression.rest)) return [{ cases: this.of(expression), sign: 1 }];
    return [
      { cases: this.of(expression.first), sign: 1 },
      ...expression.rest.map(({ operator, operand }) => ({ cases: this.of(operand), sign: operator === '+' ? 1 : -1 })),
    ];
  }

  private add(terms: readonly Term[]): Cases {
    if (commute(terms)) return sumOf(this.diagrams, terms);
    return terms
      .slice(1)
      .reduce((sum, { cases, sign }) => this.operate(sum, sign > 0 ? '+' : '-', cases), terms[0].cases);
  }

  private operate(left: Cases, operator: Operator, right: Cases): Cases {
    const { settledBy, divides, apply } = OPERATORS[operator];
    const checked = (a: Value, b: Value): Outcome =>
      divides && b === 0 ? FAILED : isOverflow(a) || isOverflow(b) ? NaN : apply(a, b);
    return combineCases(this.diagrams, left, right, checked, settledBy);
  }

  /** A range of more than `widest` numbers fails. */
  private draw(lows: Cases, highs: Cases, widest: number): Cases {
    const { diagrams, luck } = this;
    const cases = new Map<Outcome, Diagram>();
    const earlier = this.combinations;
    for (const [least, whenLeast] of lows as ReadonlyMap<number | null, Diagram>) {
      for (const [most, whenMost] of highs as ReadonlyMap<number | null, Diagram>) {
        const when = diagrams.and(whenLeast, whenMost);
        if (!when) continue;
        if (least === FAILED || most === FAILED) addCase(diagrams, cases, FAILED, when);
        else if (isOverflow(least + most)) addCase(diagrams, cases, NaN, when);
        else if (least > most || most - least >= widest || luck === 'none') addCase(diagrams, cases, FAILED, when);
        else if (luck === 'lowest') addCase(diagrams, cases, least, when);
        else if ((this.combinations = Math.max(this.combinations, earlier * (most - least + 1))) <= MOST_COMBINATIONS)
          for (let result = least; result <= most; result++) addCase(diagrams, cases, result, when);
      }
    }
    return cases;
  }

  private either(operands: readonly Expression[]): Cases {
    if (this.luck !== 'any') return this.luck === 'none' ? always(FAILED) : this.of(operands[0]);
    const cases = new Map<Outcome, Diagram>();
    const earlier = this.combinations;
    let combinations = 0;
    for (const operand of operands) {
      this.combinations = earlier;
      for (const [value, when] of this.of(operand)) addCase(this.diagrams, cases, value, when);
      combinations += this.combinations;
    }
    this.combinations = combinations;
    return cases;
  }
}

/**
 * Lets new bits of luck choose wherever cases overlap, so that all later steps agree on how a draw fell. The bits spell
 * the position of the value among those that the state allows, and so `gold + 1d6` needs three whatever gold may be.
 */
export function settle(diagrams: Diagrams, cases: Cases, pick: (count: number) => Diagram[]): Cases {
  /** By position, the states that have a value there. */
  const filled: Diagram[] = [];
  const placed: { value: Outcome; position: number; when: Diagram }[] = [];
  let first = 0;
  for (const [value, whenever] of cases) {
    while (filled[first] === ALL) first++;
    for (let position = first, rest = whenever; rest; position++) {
      const taken = filled[position] ?? NONE;
      const when = diagrams.without(rest, taken);
      if (!when) continue;
      diagrams.work.spend(50);
      placed.push({ value, position, when });
      filled[position] = diagrams.or(taken, when);
      rest = diagrams.and(rest, taken);
    }
  }
  if (filled.length < 2) return cases;
  const picks = pick(filled.length);
  // Bits that spell no position stand for the first, so that every way for them to be is a way for the draw to fall.
  picks[0] = filled.reduce(
    (rest, when, position) => (position ? diagrams.without(rest, diagrams.and(picks[position], when)) : rest),
    ALL,
  );
  const settled = new Map<Outcome, Diagram>();
  for (const { value, position, when } of placed)
    addCase(diagrams, settled, value, diagrams.and(picks[position], when));
  return settled;
}
