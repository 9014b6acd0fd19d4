export type Value = boolean | number | string;
export type Operator = 'or' | 'and' | '==' | '!=' | '<' | '<=' | '>' | '>=' | '+' | '-' | '*';

/** `a + b + c` is one chain rather than a tree, so that only brackets make an expression deep. */
export type Expression =
  | { readonly kind: 'literal'; readonly value: Value }
  | { readonly kind: 'variable'; readonly name: string }
  | { readonly kind: 'not'; readonly operand: Expression }
  | { readonly kind: 'chain'; readonly first: Expression; readonly rest: readonly Operation[] };

export interface Operation {
  readonly operator: Operator;
  readonly operand: Expression;
}

export interface Assignment {
  readonly name: string;
  readonly value: Expression;
}

export const literal = (value: Value): Expression => ({ kind: 'literal', value });
export const variable = (name: string): Expression => ({ kind: 'variable', name });
export const combine = (first: Expression, operator: Operator, operand: Expression): Expression => ({
  kind: 'chain',
  first,
  rest: [{ operator, operand }],
});

/**
 * A result past ±(2^53 − 1) is infinite, so that `min` and `max` still hold it, and whatever is computed from that is
 * NaN. It is an error only once a reader would meet it, so a counter that nothing reads may grow for ever.
 */
export const isOverflow = (value: Value): boolean => typeof value === 'number' && !Number.isFinite(value);

// Adding 0 turns -0 into 0.
const exact = (number: number): number => (Number.isSafeInteger(number) ? number + 0 : number * Infinity);

function apply(operator: Operator, left: Value, right: Value): Value {
  if (isOverflow(left) || isOverflow(right)) return NaN;
  switch (operator) {
    case 'or':
    case 'and':
      return right;
    case '==':
      return left === right;
    case '!=':
      return left !== right;
    case '<':
      return left < right;
    case '<=':
      return left <= right;
    case '>':
      return left > right;
    case '>=':
      return left >= right;
    case '+':
      return exact((left as number) + (right as number));
    case '-':
      return exact((left as number) - (right as number));
    case '*':
      return exact((left as number) * (right as number));
  }
}

export function evaluate(expression: Expression, values: { get(name: string): Value }): Value {
  switch (expression.kind) {
    case 'literal':
      return expression.value;
    case 'variable':
      return values.get(expression.name);
    case 'not': {
      const operand = evaluate(expression.operand, values);
      return typeof operand === 'boolean' ? !operand : operand;
    }
    case 'chain': {
      let result = evaluate(expression.first, values);
      for (const { operator, operand } of expression.rest) {
        if (operator === 'or' ? result === true : operator === 'and' && result === false) break;
        result = apply(operator, result, evaluate(operand, values));
      }
      return result;
    }
  }
}

export function namesIn(expression: Expression): string[] {
  switch (expression.kind) {
    case 'literal':
      return [];
    case 'variable':
      return [expression.name];
    case 'not':
      return namesIn(expression.operand);
    case 'chain':
      return [...namesIn(expression.first), ...expression.rest.flatMap(({ operand }) => namesIn(operand))];
  }
}
