// Takes out what the conversion left empty or said twice.
import { flatMap } from '../../quick.js';
import { negated, variablesIn } from '../terms.js';
import { type Branch, isSpace, type Node, type NodeOf, writesOf } from '../tree.js';
import type { Draft } from './draft.js';

const isEmpty = ({ body }: Branch): boolean => body.every(isSpace);

function pruned(node: NodeOf<'if'>): Node[] {
  let branches = node.branches.slice(0, node.branches.findLastIndex((branch) => !isEmpty(branch)) + 1);
  const last = branches.at(-1);
  if (!last) return [];
  const [only, more] = last.body.filter((each) => !isSpace(each));
  if (!last.test && only.kind === 'if' && !more && !last.body.some((each) => each.kind === 'text'))
    branches = [...branches.slice(0, -1), ...only.branches];
  const [first, second] = branches;
  if (branches.length === 2 && isEmpty(first) && !second.test) branches = [{ ...second, test: negated(first.test!) }];
  return [{ kind: 'if', branches }];
}

/** Assignments under the same condition, one after the other, share an `{if}`. */
function joinedWith(last: Node | undefined, node: Node): Node | undefined {
  if (last?.kind !== 'if' || node.kind !== 'if' || last.branches.length + node.branches.length > 2) return undefined;
  const [a, b] = [last.branches[0], node.branches[0]];
  const isSame =
    a.test?.op === 'not' && JSON.stringify(a.test) === JSON.stringify(b.test) && a.test.args[0].op === 'variable';
  if (!isSame || ![a, b].every(({ body }) => body.every(({ kind }) => kind === 'set'))) return undefined;
  return writesOf(a.body).includes(variablesIn(a.test)[0])
    ? undefined
    : { kind: 'if', branches: [{ ...a, body: [...a.body, ...b.body] }] };
}

export function prune(draft: Draft): void {
  draft.rewriteRuns((nodes) => {
    const kept: Node[] = [];
    let lastAt = -1;
    for (const node of flatMap(nodes, (each) => (each.kind === 'if' ? pruned(each) : each))) {
      const joined = joinedWith(kept[lastAt], node);
      if (joined) kept[lastAt] = joined;
      else if (isSpace(node)) kept.push(node);
      else lastAt = kept.push(node) - 1;
    }
    return kept;
  });
}
