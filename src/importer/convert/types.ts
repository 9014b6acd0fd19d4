// Twine's variables have no types, so each is given the one that fits how it is used.
import { flatMap } from '../../quick.js';
import { argsOf, isComparison, partsOf, type Term, valueOf } from '../terms.js';
import { type Node, termsOf } from '../tree.js';

/** Where a variable holds values of several types, the later one wins, since it can stand for the earlier. */
const TYPES = ['style', 'boolean', 'integer', 'text', 'set'] as const;
export type Type = (typeof TYPES)[number];

const widest = (types: readonly (Type | undefined)[]): Type | undefined =>
  TYPES.findLast((type) => types.includes(type));
/** Authors write these for "nothing yet", whatever the variable will hold. */
const isNothing = (term: Term): boolean => term.op === 'unset' || valueOf(term) === 0 || valueOf(term) === '';

export class Types {
  private readonly known = new Map<string, Type>();
  readonly assigned = new Set<string>();
  /** Those whose fields became variables. */
  readonly maps = new Set<string>();
  /** Those that the reader types in. */
  readonly asked = new Set<string>();

  constructor(nodes: readonly Node[]) {
    const sets = nodes.filter((node) => node.kind === 'set');
    const terms = flatMap(flatMap(nodes, termsOf), partsOf);
    for (const { name } of sets) {
      this.assigned.add(name);
      if (name.includes('.')) this.maps.add(name.slice(0, name.lastIndexOf('.')));
    }
    for (const { name } of nodes.filter((node) => node.kind === 'ask')) {
      for (const names of [this.asked, this.assigned]) names.add(name);
      this.known.set(name, 'text');
    }
    const spread = (): void => {
      // A type travels at least one assignment a round.
      for (let round = 0, grew = true; grew && round < 20; round++) {
        grew = false;
        for (const { name, value } of sets) if (!isNothing(value)) grew = this.widen(name, this.of(value)) || grew;
      }
    };
    spread();
    for (const term of terms) this.learnFrom(term);
    for (const node of nodes) if (node.kind === 'if') for (const test of termsOf(node)) this.guess(test, 'boolean');
    for (const { name, value } of sets) if (!this.known.has(name)) this.widen(name, this.of(value));
    spread();
  }

  private widen(name: string, type: Type | undefined): boolean {
    const before = this.known.get(name);
    const after = widest([before, type]);
    if (!after || after === before || this.asked.has(name)) return false;
    this.known.set(name, after);
    return true;
  }

  private guess(term: Term, type: Type | undefined): void {
    if (term.op === 'variable' && !this.known.has(term.name)) this.widen(term.name, type);
  }

  private learnFrom(term: Term): void {
    const args = argsOf(term);
    if (term.op === 'has' || term.op === 'count' || term.op === 'joined') this.guess(args[0], 'set');
    else if (/^(and|or|not)$/.test(term.op)) for (const arg of args) this.guess(arg, 'boolean');
    else if (isComparison(term.op) || /^[-+*/%]$/.test(term.op))
      for (const [i, arg] of args.entries())
        if (!isNothing(args[1 - i]) || !/^[=!]=$/.test(term.op)) this.guess(arg, this.of(args[1 - i]));
  }

  of = (term: Term): Type | undefined => {
    if (term.op === 'variable') return this.known.get(term.name);
    if (term.op === 'value')
      return typeof term.value === 'string' ? 'text' : typeof term.value === 'number' ? 'integer' : 'boolean';
    const { op, args } = term;
    if (op === '+' || op === '-') {
      const type = widest(args.map(this.of));
      return type === 'boolean' || (type === 'text' && op === '-') ? 'integer' : type;
    }
    if (op === 'either' || op === 'cond') return widest(args.slice(op === 'cond' ? 1 : 0).map(this.of));
    if (op === 'list' || op === 'joined') return 'set';
    if (op === 'style') return op;
    if (op === 'cased') return 'text';
    if (/^([*/%]|min|max|random|count|visits|floor)$/.test(op)) return 'integer';
    return isComparison(op) || /^(and|or|not|has|visited|defined|attached)$/.test(op) ? 'boolean' : undefined;
  };

  /** Nothing may have said what a variable is. In Harlowe it is then 0. */
  ofVariable = (name: string): Type => this.known.get(name) ?? 'integer';
}
