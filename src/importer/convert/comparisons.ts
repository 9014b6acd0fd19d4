// Comparisons in their simplest form.
import { argsOf, call, type Comparison, negated, type Term, type Value, value, valueOf } from '../terms.js';

export const MIRRORED: Record<Comparison, Comparison> = {
  '==': '==',
  '!=': '!=',
  '<': '>',
  '<=': '>=',
  '>': '<',
  '>=': '<=',
};

export function holds(op: Comparison, a: Value, b: Value): boolean {
  return { '==': a === b, '!=': a !== b, '<': a < b, '<=': a <= b, '>': a > b, '>=': a >= b }[op];
}

/** A condition, given what a comparison makes of its being false and of its being true. */
export const byTruth = (test: Term, ifFalse: boolean, ifTrue: boolean): Term =>
  ifFalse === ifTrue ? value(ifTrue) : ifTrue ? test : negated(test);

/** `visits() + 1 > 1` is `visited()`. A count that is compared directly also needs no bound. */
export function withNumber(op: Comparison, term: Term, number: number): Term {
  const [inner, offset] = [argsOf(term)[0], valueOf(argsOf(term)[1])];
  if ((term.op === '+' || term.op === '-') && typeof offset === 'number')
    return withNumber(op, inner, term.op === '+' ? number - offset : number + offset);
  if (term.op === 'value') return value(holds(op, term.value, number));
  const [never, once] = [holds(op, 0, number), holds(op, 1, number)];
  const isYesOrNo =
    term.op === 'visits' && [2, number - 1, number, number + 1].every((n) => n < 1 || holds(op, n, number) === once);
  return isYesOrNo ? byTruth({ op: 'visited', args: term.args }, never, once) : call(op, term, value(number));
}
