import { type Expression, hasDraw, namesIn, operandsOf } from '../runtime/expression.js';
import { OPERATORS } from '../runtime/operators.js';

const isSafeDivisor = (operand: Expression): boolean => operand.kind === 'literal' && operand.value !== 0;

/** Whether it may roll or divide by zero, which a route or a reader notices even if its value is never used. */
export function isEventful(expression: Expression): boolean {
  const mayFail =
    expression.kind === 'chain' &&
    expression.rest.some(({ operator, operand }) => OPERATORS[operator].divides && !isSafeDivisor(operand));
  return mayFail || hasDraw(expression) || operandsOf(expression).some(isEventful);
}

/** The names that decide whether that happens. In `turns + 1d6` there are none, so `turns` can still be forgotten. */
export function namesBehindEvents(expression: Expression): string[] {
  if (!isEventful(expression)) return [];
  if (expression.kind === 'random') return namesIn(expression);
  if (expression.kind !== 'chain') return operandsOf(expression).flatMap(namesBehindEvents);
  if (OPERATORS[expression.rest[0].operator].settledBy !== undefined) return namesIn(expression);
  return [
    ...namesBehindEvents(expression.first),
    ...expression.rest.flatMap(({ operator, operand }) =>
      (OPERATORS[operator].divides ? namesIn : namesBehindEvents)(operand),
    ),
  ];
}
