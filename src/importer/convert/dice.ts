// turnto works out every result of an arrival's draws together, and has a limit on how many there may be.
import { MOST_COMBINATIONS } from '../../runtime/dice.js';
import { argsOf, call, hasDraw, mapTerm, type Term, value, valueOf } from '../terms.js';
import { left, mapRuns, mapTerms, type Node, targetOf, termsOf } from '../tree.js';
import type { Draft } from './draft.js';

/** Taken as the number of sides of a die whose ends are not fixed. */
const USUAL = 20;

function sides(term: Term): number {
  const args = argsOf(term);
  if (term.op !== 'random') return term.op === 'either' ? args.length : 1;
  return Number(valueOf(args[1])) - Number(valueOf(args[0])) + 1 || USUAL;
}

function middle(draw: Term): Term {
  const args = argsOf(draw);
  if (draw.op === 'either') return args[args.length >> 1];
  const sum = Number(valueOf(args[0])) + Number(valueOf(args[1]));
  return Number.isNaN(sum) ? call('/', call('+', args[0], args[1]), value(2)) : value(Math.floor(sum / 2));
}

class Budget {
  used = 1;

  constructor(private readonly draft: Draft) {}

  spend = (nodes: readonly Node[]): Node[] =>
    nodes.flatMap((node) => {
      // A draw that is only printed is not rolled, and a choice's are rolled with the page that it leads to.
      if (node.kind === 'print' || node.kind === 'choice') return node;
      const inner = node.kind === 'include' && this.draft.pages.get(targetOf(node)!);
      if (inner) inner.nodes = this.spend(inner.nodes);
      let isCut = false;
      const afford = (term: Term): Term => {
        if (this.used * sides(term) > MOST_COMBINATIONS) return ((isCut = true), middle(term));
        this.used *= sides(term);
        return term;
      };
      const paid = termsOf(node).length ? mapTerms(node, (term) => mapTerm(term, afford)) : node;
      const before = this.used;
      let most = before;
      const done = mapRuns(paid, (run) => {
        this.used = before;
        const spent = this.spend(run);
        most = Math.max(most, this.used);
        return spent;
      });
      this.used = most;
      const source = node.kind === 'if' ? node.branches[0].source : 'source' in node ? node.source : '';
      return isCut ? [left('dice', source), done] : done;
    });
}

export function limitDice(draft: Draft): void {
  if (!draft.allButText().some((node) => termsOf(node).some(hasDraw))) return;
  const brought = new Map<string | undefined, number>();
  draft.rewrite((node) => {
    if (node.kind !== 'choice') return node;
    const budget = new Budget(draft);
    const body = budget.spend(node.body);
    brought.set(targetOf(node), Math.max(brought.get(targetOf(node)) ?? 1, budget.used));
    return { ...node, body };
  });
  const footer = draft.pages.get(draft.footer!);
  for (const page of draft.pages.values()) {
    const budget = new Budget(draft);
    budget.used = Math.max(brought.get(page.name) ?? 1, brought.get(undefined) ?? 1);
    page.nodes = budget.spend(page.nodes);
    if (footer && footer !== page) footer.nodes = budget.spend(footer.nodes);
  }
}
