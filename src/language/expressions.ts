import { didYouMean } from '../diagnostics/suggest.js';
import { quote } from '../diagnostics/wording.js';
import { type Assignment, combine, type Expression, literal, type Operation, variable } from '../runtime/expression.js';
import { LIMITS, TOO_DEEP, TOO_BIG } from '../story/limits.js';
import type { Operator } from '../runtime/operators.js';
import { visitedName } from '../runtime/program.js';
import { Refusal, refuse } from '../diagnostics/refusal.js';
import type { Tokens } from './tokens.js';
import { RESERVED, type Type } from './names.js';

/** What a directive may name. */
export interface Vocabulary {
  readonly types?: ReadonlyMap<string, Type>;
  readonly nearestVariable: (name: string) => string | undefined;
  /** The id of the page that `visited` names. */
  readonly visit: (name: string) => string;
}

interface Typed {
  readonly expression: Expression;
  readonly type: Type;
  /** How a message names it. */
  readonly name: string;
}

/** Loosest first. `not` comes between `and` and the comparisons. */
const LEVELS: readonly (readonly Operator[])[] = [
  ['or'],
  ['and'],
  ['==', '!=', '<', '<=', '>', '>='],
  ['+', '-'],
  ['*'],
];
const COMPARISONS = 2;
const KINDS = { boolean: 'true or false', integer: 'a number', text: 'text', unknown: 'unknown' };
const A_VALUE = 'Put a value here: a variable, a number, true, false, or text in quotes.';

/** Parses and type-checks. A fault of syntax is thrown at once; one of meaning waits, since the first may explain it. */
export class ExpressionReader {
  /** The first unknown name or wrong type. */
  fault?: Refusal;
  private depth = 0;

  constructor(
    private readonly tokens: Tokens,
    private readonly vocabulary: Vocabulary,
  ) {}

  value(): Expression {
    return this.level(0).expression;
  }

  condition(): Expression {
    const typed = this.level(0);
    const example = `${typed.expression.kind === 'variable' ? typed.expression.name : '…'} ${typed.type === 'text' ? '== "yes"' : '> 0'}`;
    this.expect(
      typed,
      'boolean',
      `but a condition must be true or false. Start it as one of those in "vars", or compare it, as in: ${example}`,
    );
    return typed.expression;
  }

  assignment(): Assignment {
    const { tokens } = this;
    const advice = 'Write {set name = value}, with =, += or -=.';
    if (tokens.next.kind !== 'word' || RESERVED.has(tokens.next.value)) tokens.unexpected(advice);
    const name = tokens.take().value;
    const target = this.variable(name);
    const sign = ['=', '+=', '-='].find((each) => tokens.accept(each)) ?? tokens.unexpected(advice);
    const value = this.level(0);
    if (sign !== '=') this.expect(target, 'integer', `but "${sign}" changes only numbers. Use "=".`);
    this.expect(
      value,
      target.type,
      `but "${name}" holds ${KINDS[target.type]}. Give it a value of that kind, or change its starting value in "vars".`,
    );
    return {
      name,
      value: sign === '=' ? value.expression : combine(target.expression, sign[0] as Operator, value.expression),
    };
  }

  private expect({ type, name }: Typed, wanted: Type, why: string): void {
    if (type === wanted || type === 'unknown' || wanted === 'unknown') return;
    this.fault ??= new Refusal('type-mismatch', `${name} is ${KINDS[type]}, ${why}`);
  }

  private nested(read: () => Typed): Typed {
    if (++this.depth > LIMITS.nesting) refuse('too-large', TOO_DEEP);
    const typed = read();
    this.depth--;
    return typed;
  }

  private level(level: number): Typed {
    if (level === LEVELS.length) return this.operand();
    if (level === COMPARISONS && this.tokens.accept('not')) {
      const operand = this.nested(() => this.level(level));
      this.expect(operand, 'boolean', 'but "not" needs true or false. Compare it with something.');
      return { expression: { kind: 'not', operand: operand.expression }, type: 'boolean', name: 'This' };
    }
    let left = this.level(level + 1);
    const first = left.expression;
    const rest: Operation[] = [];
    for (let operator; (operator = LEVELS[level].find((each) => this.tokens.accept(each)));) {
      const right = this.level(level + 1);
      if (operator === '==' || operator === '!=') {
        this.expect(right, left.type, `but it is compared with ${KINDS[left.type]}. Compare like with like.`);
      } else if (level === COMPARISONS && rest.length) {
        this.fault ??= new Refusal(
          'type-mismatch',
          'Comparisons cannot be chained. Join two with "and", as in: 1 < coins and coins < 5',
        );
      } else {
        const [wanted, fix]: [Type, string] =
          level < COMPARISONS
            ? ['boolean', 'Compare it with something.']
            : ['integer', 'Use a variable that starts as one.'];
        for (const side of [left, right]) this.expect(side, wanted, `but "${operator}" needs ${KINDS[wanted]}. ${fix}`);
      }
      rest.push({ operator, operand: right.expression });
      left = {
        expression: { kind: 'chain', first, rest },
        type: level > COMPARISONS ? 'integer' : 'boolean',
        name: 'This',
      };
    }
    return left;
  }

  private operand(): Typed {
    const { tokens } = this;
    if (tokens.accept('(')) {
      const inner = this.nested(() => this.level(0));
      return tokens.accept(')') ? inner : tokens.unexpected('Close the bracket with ")".');
    }
    if (tokens.accept('-')) {
      const operand = this.nested(() => this.operand());
      this.expect(operand, 'integer', 'but "-" needs a number.');
      return { expression: combine(literal(0), '-', operand.expression), type: 'integer', name: 'This' };
    }
    if (tokens.accept('visited')) return this.visited();
    const { kind, value } = tokens.next;
    const isFlag = kind === 'word' && (value === 'true' || value === 'false');
    if (kind === 'sign' || kind === 'end' || (kind === 'word' && RESERVED.has(value) && !isFlag))
      tokens.unexpected(A_VALUE);
    tokens.take();
    if (isFlag) return { expression: literal(value === 'true'), type: 'boolean', name: value };
    if (kind === 'word') return this.variable(value);
    if (kind === 'text') return { expression: literal(value), type: 'text', name: quote(value) };
    if (value.includes('.')) refuse('syntax', `${value} is not a whole number. Count in a smaller unit.`);
    if (!Number.isSafeInteger(Number(value))) refuse('too-large', TOO_BIG);
    return { expression: literal(Number(value)), type: 'integer', name: value };
  }

  private visited(): Typed {
    const { tokens } = this;
    const advice = 'Write visited("Page"), with the name of the page in quotes.';
    if (!tokens.accept('(') || tokens.next.kind !== 'text') tokens.unexpected(advice);
    const { value } = tokens.take();
    if (!tokens.accept(')')) tokens.unexpected(advice);
    return { expression: variable(visitedName(this.vocabulary.visit(value))), type: 'boolean', name: 'visited(…)' };
  }

  private variable(name: string): Typed {
    const { types, nearestVariable } = this.vocabulary;
    if (types && !types.has(name)) {
      const nearest = /^(true|yes)$/i.test(name)
        ? 'true'
        : /^(false|no)$/i.test(name)
          ? 'false'
          : nearestVariable(name);
      const fix = didYouMean(
        nearest,
        'Declare it under "vars" in the settings. If it is text, put it in quotes; for a plain brace, write \\{.',
      );
      this.fault ??= new Refusal('unknown-variable', `There is no variable ${quote(name)}. ${fix}`);
    }
    return { expression: variable(name), type: types?.get(name) ?? 'unknown', name: quote(name) };
  }
}
