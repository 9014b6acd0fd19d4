// Every sign that stands between two values. The tokens, the grammar and the type rules are derived from this table.
export type Value = boolean | number | string;

/** Loosest first. */
export const LEVELS = ['or', 'and', 'comparison', 'sum', 'product'] as const;

export interface OperatorRule {
  readonly level: (typeof LEVELS)[number];
  /** `alike` is any two values of one type. */
  readonly takes: 'boolean' | 'integer' | 'alike';
  /** A left side that settles the answer, so that the right one is never worked out. */
  readonly settledBy?: boolean;
  /** A right side of zero is the author's mistake. */
  readonly divides?: boolean;
  readonly apply: (left: Value, right: Value) => Value;
}

/**
 * A result past ±(2^53 − 1) is infinite, so that `min` and `max` still hold it, and whatever is computed from that is
 * NaN. It is an error only once a reader would meet it, so a counter that nothing reads may grow for ever.
 */
export const isOverflow = (value: Value): boolean => typeof value === 'number' && !Number.isFinite(value);

// Adding 0 turns -0 into 0.
const exact = (number: number): number => (Number.isSafeInteger(number) ? number + 0 : number * Infinity);

const arithmetic = (level: 'sum' | 'product', apply: (left: number, right: number) => number): OperatorRule => ({
  level,
  takes: 'integer',
  apply: (left, right) => exact(apply(left as number, right as number)),
});

/** It has the sign of the divisor, to go with division that rounds down. */
function remainder(left: number, right: number): number {
  const rest = left % right;
  return rest && rest < 0 !== right < 0 ? rest + right : rest;
}

const TABLE = {
  or: { level: 'or', takes: 'boolean', settledBy: true, apply: (_, right) => right },
  and: { level: 'and', takes: 'boolean', settledBy: false, apply: (_, right) => right },
  '==': { level: 'comparison', takes: 'alike', apply: (left, right) => left === right },
  '!=': { level: 'comparison', takes: 'alike', apply: (left, right) => left !== right },
  '<': { level: 'comparison', takes: 'integer', apply: (left, right) => left < right },
  '<=': { level: 'comparison', takes: 'integer', apply: (left, right) => left <= right },
  '>': { level: 'comparison', takes: 'integer', apply: (left, right) => left > right },
  '>=': { level: 'comparison', takes: 'integer', apply: (left, right) => left >= right },
  '+': arithmetic('sum', (left, right) => left + right),
  '-': arithmetic('sum', (left, right) => left - right),
  '*': arithmetic('product', (left, right) => left * right),
  '/': { ...arithmetic('product', (left, right) => Math.floor(left / right)), divides: true },
  '%': { ...arithmetic('product', remainder), divides: true },
} satisfies Record<string, OperatorRule>;

export type Operator = keyof typeof TABLE;
export const OPERATORS: Readonly<Record<Operator, OperatorRule>> = TABLE;

/** The functions from whole numbers to a whole number. Each takes two or more, a pair at a time. */
export const FUNCTIONS = { min: Math.min, max: Math.max } satisfies Record<string, (a: number, b: number) => number>;
export type FunctionName = keyof typeof FUNCTIONS;
