// Turns Twine's loose expressions into typed ones that turnto can write.
import type { Reason } from '../reasons.js';
import {
  allOf,
  anyOf,
  argsOf,
  call,
  type Comparison,
  hasDraw,
  isComparison,
  negated,
  type Term,
  value,
  valueOf,
} from '../terms.js';
import { byTruth, holds, MIRRORED, withNumber } from './comparisons.js';
import type { Type, Types } from './types.js';

/** Ends the work on one macro, which is then left as a comment. */
export class Uncarried extends Error {
  constructor(readonly reason: Reason) {
    super(reason);
  }
}

export function giveUp(reason: Reason): never {
  throw new Uncarried(reason);
}

export const nothing = (type: Type): Term =>
  type === 'set' ? call('list') : value(type === 'text' ? '' : type === 'integer' ? 0 : false);

const LARGEST = 1e12;

/** A term plus a number, as a writer would put it: `random(0, 5) + 1` is `1d6`. */
function offset(term: Term, by: number): Term {
  const [first, second] = argsOf(term).map(valueOf);
  if (/^[-+]$/.test(term.op) && typeof second === 'number')
    return offset(argsOf(term)[0], by + (term.op === '+' ? second : -second));
  if (term.op === 'random' && first === 0 && by === 1 && typeof second === 'number')
    return call('random', value(1), value(second + 1));
  return by ? call(by > 0 ? '+' : '-', term, value(Math.abs(by))) : term;
}

export class Values {
  /** What was carried over only roughly, since this was last emptied. */
  readonly doubts = new Set<Reason>();

  /** `plain` takes the markup out of a text. */
  constructor(
    private readonly types: Types,
    private readonly plain: (text: string) => string,
  ) {}

  typeOf = (term: Term): Type =>
    term.op === 'variable' ? this.types.ofVariable(term.name) : (this.types.of(term) ?? 'integer');

  /** The term as a value of this type. */
  as(type: Type, term: Term): Term {
    const { op } = term;
    if (op === 'unset') return nothing(type);
    if (op === 'value') return this.literal(type, term);
    if (op === 'either')
      return term.args.length ? this.either(term.args.map((arg) => this.as(type, arg))) : giveUp('value');
    const own = this.typeOf(term);
    const carried = this.carry(term);
    if (own === type) return carried;
    if (type !== 'boolean' || own === 'style') return giveUp('value');
    return own === 'set' ? value(true) : own === 'text' ? call('!=', carried, value('')) : withNumber('!=', carried, 0);
  }

  private either = (args: Term[]): Term => (args.length > 1 ? { op: 'either', args } : args[0]);

  private literal(type: Type, { value: given }: Term & { op: 'value' }): Term {
    if (!given) return nothing(type);
    if (type === 'boolean') return value(true);
    if (type === 'text') return value(this.plain(String(given)));
    const number = type === 'integer' ? Number(given) : NaN;
    if (!(Math.abs(number) <= LARGEST)) giveUp('value');
    return Number.isInteger(number) ? value(number) : giveUp('fraction');
  }

  /** An item of a set. */
  item = (term: Term): Term =>
    value(
      (term.op === 'value' &&
        this.plain(String(term.value))
          .replace(/[\s\p{Cc}]+/gu, ' ')
          .trim()) ||
        giveUp('value'),
    );

  private carry(term: Term, isFloored = false): Term {
    if (term.op === 'value') return term;
    if (term.op === 'variable') {
      if (this.types.asked.has(term.name)) giveUp('typed');
      if (this.types.maps.has(term.name) && !this.types.assigned.has(term.name)) giveUp('value');
      return term.name.includes('.') && !this.types.assigned.has(term.name) ? giveUp('unset') : term;
    }
    const { op, args } = term;
    const all = (type: Type): Term[] => args.map((arg) => this.as(type, arg));
    if (isComparison(op)) return this.compare(op, args[0], args[1]);
    if (op === 'and' || op === 'or') return (op === 'and' ? allOf : anyOf)(all('boolean'));
    if (op === 'not') return negated(all('boolean')[0]);
    if (op === 'defined') return (this.doubts.add('defined'), all('boolean')[0]);
    if (op === 'cased') return (this.doubts.add('case'), all('text')[0]);
    if (op === 'attached') return this.typeOf(args[0]) === 'boolean' ? all('boolean')[0] : value(true);
    if (op === 'visits' || op === 'visited') return term;
    if (op === 'list') return { op, args: [...new Set(args.map((arg) => valueOf(this.item(arg))!))].map(value) };
    if (op === 'has' && args[0].op === 'list' && !hasDraw(args[1]))
      return anyOf(args[0].args.map((item) => this.compare('==', args[1], item)));
    if (op === 'has') return call(op, this.set(args[0]), this.item(args[1]));
    if (op === 'count') return call(op, this.set(args[0]));
    if (op === 'joined') return this.set(args[0]);
    if (op === 'floor') return args[0].op === '/' ? this.carry(args[0], true) : all('integer')[0];
    if (op === 'random' && args.length === 2) return this.random(all('integer'));
    if ((op === 'min' || op === 'max') && args.length)
      return args.length > 1 ? { op, args: all('integer') } : all('integer')[0];
    if (op === 'cond' && this.typeOf(term) === 'boolean' && !hasDraw(args[0])) {
      const [test, then, otherwise] = all('boolean');
      return anyOf([allOf([test, then]), allOf([negated(test), otherwise])]);
    }
    if (!/^[-+*/%]$/.test(op)) giveUp('value');
    if (this.typeOf(term) !== 'integer') giveUp(this.typeOf(term) === 'text' ? 'join' : 'value');
    const [a, b] = all('integer');
    const isSafe = Number(valueOf(b)) > 0;
    if ((op === '/' && !isFloored) || (/[/%]/.test(op) && !isSafe)) this.doubts.add('division');
    if (op === '*' && Math.abs(Number(valueOf(a) ?? 1) * Number(valueOf(b) ?? 1)) > LARGEST) giveUp('value');
    if (a.op === 'value' && b.op === 'value' && /[-+*]/.test(op))
      return value(op === '*' ? +a.value * +b.value : +a.value + (op === '+' ? +b.value : -Number(b.value)));
    if (/[-+]/.test(op) && b.op === 'value') return offset(a, op === '+' ? +b.value : -Number(b.value));
    return call(op, a, /[/%]/.test(op) && !isSafe ? call('max', b, value(1)) : b);
  }

  private set = (term: Term): Term =>
    term.op === 'variable' && this.typeOf(term) === 'set' ? this.carry(term) : giveUp('value');

  /** Twine takes the ends in either order. */
  private random(ends: Term[]): Term {
    const [low, high] = ends.map(valueOf);
    if (low !== undefined && high !== undefined) return { op: 'random', args: low > high ? ends.reverse() : ends };
    if (ends.some(hasDraw)) giveUp('value');
    return call('random', ends[0], low === undefined ? call('max', ...ends) : call('max', ends[1], ends[0]));
  }

  private compare(op: Comparison, a: Term, b: Term): Term {
    const isFixed = ({ op }: Term): boolean => op === 'value' || op === 'unset';
    if (isFixed(a) && !isFixed(b)) return this.compare(MIRRORED[op], b, a);
    if (a.op === 'value' && b.op === 'value') return value(holds(op, a.value, b.value));
    const type = this.typeOf(a);
    const isEquality = op === '==' || op === '!=';
    const fixed = valueOf(b);
    if (b.op === 'unset') this.doubts.add('defined');
    if (type === 'boolean' && isFixed(b)) {
      const number = Number(fixed ?? 0);
      return byTruth(this.as(type, a), holds(op, 0, number), holds(op, 1, number));
    }
    if (type === 'set' && isEquality && (b.op === 'list' ? !argsOf(b).length : isFixed(b) && !fixed))
      return call(op, call('count', this.set(a)), value(0));
    if (type === 'integer' && isFixed(b)) {
      const [carried, number] = [this.as(type, a), Number(fixed ?? 0)];
      if (Number.isInteger(number) || Math.abs(number) > LARGEST)
        return withNumber(op, carried, Number(valueOf(this.as(type, b))));
      if (isEquality || Number.isNaN(number)) return value(op === '!=');
      return withNumber(op[0] === '<' ? '<=' : '>', carried, Math.floor(number));
    }
    if (type === 'set' || type === 'style' || (type !== 'integer' && !isEquality)) giveUp('value');
    return call(op, this.as(type, a), this.as(type, b));
  }
}
