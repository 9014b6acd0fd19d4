// In Harlowe an (else:) belongs to the last hook with a condition, however far back that stands.
import type { Scanner } from '../markup/scanner.js';
import { allOf, anyOf, call, hasDraw, type Term, UNKNOWN, value, variable, variablesIn } from '../terms.js';
import { type Branch, isSpace, type Node, type NodeOf, set, writesOf } from '../tree.js';
import type { Macro } from './macros.js';

export const isCondition = ({ name }: Macro): boolean => /^(if|unless|else|elseif|event)$/.test(name);

function testOf({ name, args }: Macro): Term {
  const test = args.length === 1 && !args[0].target ? args[0].term : UNKNOWN;
  return name === 'else' ? value(true) : name === 'unless' ? call('not', test) : test;
}

/** A branch that stands for the whole of an earlier chain, and is taken if any of that was. */
function standIn({ branches }: NodeOf<'if'>, between: readonly Node[]): Branch {
  const tests = branches.map(({ test }) => test ?? value(true));
  const written = new Set(writesOf([...branches.flatMap(({ body }) => body), ...between]));
  const { source } = branches[0];
  if (tests.length < 9 && !tests.some((test) => hasDraw(test) || variablesIn(test).some((name) => written.has(name))))
    return { test: anyOf(tests), body: [], source };
  // Its tests would not give the same answer twice, so it keeps the answer.
  for (const { body } of branches) body.push(set('#shown', value(true)));
  if (branches.at(-1)?.test) branches.push({ body: [set('#shown', value(false))], source });
  return { test: variable('#shown'), body: [], source };
}

export class Conditions {
  private last?: NodeOf<'if'>;

  constructor(private readonly scanner: Scanner) {}

  /** Called where a hook opens. What it gives is called with the hook's content, where that closes. */
  start(macros: readonly Macro[]): (body: Node[]) => Node[] {
    if (!macros.length) return (body) => body;
    const test = allOf(macros.map(testOf));
    const source = macros.map((macro) => macro.source).join('+');
    const earlier = macros.some(({ name }) => name.startsWith('else')) ? this.last : undefined;
    const { nodes } = this.scanner;
    const at = earlier ? nodes.lastIndexOf(earlier) : -1;
    const between = nodes.slice(at < 0 ? nodes.length : at + 1);
    const follows =
      at >= 0 && earlier?.branches.at(-1)?.test && between.every((node) => isSpace(node) || node.kind === 'comment');
    if (follows) nodes.length = at;
    const branches = follows ? earlier.branches : earlier ? [standIn(earlier, between)] : [];
    const comments = follows ? between.filter(({ kind }) => kind === 'comment') : [];
    const isElse = branches.length > 0 && macros.every(({ name }) => name === 'else');
    return (body) => {
      branches.push({ test: isElse ? undefined : test, body: comments.concat(body), source });
      return [(this.last = { kind: 'if', branches })];
    };
  }
}
