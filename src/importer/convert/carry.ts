// Carries each macro's logic over, or leaves it as a comment that says why not.
import { hasMarkup } from '../markup/common.js';
import { argsOf, call, type Term, value, valueOf, variable } from '../terms.js';
import {
  type Branch,
  everyNode,
  left,
  type Node,
  type NodeOf,
  onArrival,
  set,
  text,
  unseen,
  when,
  wordsOf,
  writesOf,
} from '../tree.js';
import type { Draft } from './draft.js';
import { Types } from './types.js';
import { giveUp, nothing, Uncarried, Values } from './values.js';

class Carrier {
  private readonly values: Values;

  constructor(
    private readonly types: Types,
    private readonly parse: (text: string) => Node[],
    private readonly unsetIsZero: boolean,
  ) {
    this.values = new Values(types, (words) => this.plain(words));
  }

  private plain(words: string): string {
    if (!hasMarkup(words)) return words;
    const nodes = this.parse(words);
    if (everyNode(nodes).some(({ kind }) => !/^(text|style|break|gap)$/.test(kind))) this.values.doubts.add('marked');
    return wordsOf(nodes);
  }

  /** The result of `work` after comments on any doubts, or only a comment if it gives up. */
  private attempt(source: string, work: () => Node[]): Node[] {
    const { doubts } = this.values;
    doubts.clear();
    try {
      const nodes = work();
      return [...[...doubts].map((reason) => left(reason, source)), ...nodes];
    } catch (error) {
      if (error instanceof Uncarried) return [left(error.reason, source)];
      throw error;
    }
  }

  /** A value that depends on a condition becomes an `{if}`. */
  private eachCase(term: Term, use: (term: Term) => Node[]): Node[] {
    if (term.op !== 'cond') return use(term);
    const [test, then, otherwise] = term.args;
    return [when(this.values.as('boolean', test), this.eachCase(then, use), this.eachCase(otherwise, use))];
  }

  private print(term: Term, source: string): Node[] {
    const { values, types } = this;
    const type = values.typeOf(term);
    if (term.op === 'attached')
      return /integer|text/.test(values.typeOf(term.args[0])) && types.of(term.args[0])
        ? this.print(term.args[0], source)
        : [];
    if (term.op === 'cased') return (values.doubts.add('case'), this.print(term.args[0], source));
    if (term.op === 'unset' || type === 'style') return [];
    if (term.op === 'value') return [text(String(term.value))];
    if (term.op === '+' && type === 'text')
      return term.args.flatMap((part) => this.eachCase(part, (each) => this.print(each, source)));
    if (term.op === 'variable' && !types.assigned.has(term.name)) {
      if (/^[_{]/.test(source)) return [text(source)];
      if (!this.unsetIsZero) giveUp('unset');
    }
    if (term.op === 'list') return [text(term.args.map((item) => valueOf(values.item(item))).join(', '))];
    const isAsked = term.op === 'variable' && types.asked.has(term.name);
    return [{ kind: 'print', value: isAsked ? term : values.as(type, term), source }];
  }

  /** `$bag + ["a"] - ["b"]` is one step for each item. */
  private changeSet(name: string, term: Term): Node[] {
    if (term.op === 'variable' && term.name === name) return [];
    if (term.op !== '+' && term.op !== '-') {
      const all = this.values.as('set', term);
      return all.op === 'list' ? [set(name, all)] : giveUp('value');
    }
    const [first, second] = term.op === '+' && term.args[0].op === 'list' ? term.args.toReversed() : term.args;
    const items = (second.op === 'list' ? second.args : [second]).map(this.values.item);
    return [...this.changeSet(name, first), ...items.map((item) => set(name, call(term.op, variable(name), item)))];
  }

  private assign(name: string, term: Term, source: string): Node[] {
    const type = this.types.ofVariable(name);
    if (type === 'style' || (term.op === 'variable' && term.name === name)) return [];
    return type === 'set' ? this.changeSet(name, term) : [set(name, this.values.as(type, term), source)];
  }

  private branch({ test, body, source }: Branch, isAlone: boolean, comments: Node[]): Branch {
    const kinds = onArrival(body).map(({ kind }) => kind);
    let carried =
      test && value(isAlone && kinds.includes('click') && !kinds.includes('goto') && !kinds.includes('set'));
    if (test) comments.push(...this.attempt(source, () => ((carried = this.values.as('boolean', test)), [])));
    return { test: carried, body, source };
  }

  private conditional({ branches: given }: NodeOf<'if'>): Node[] {
    const comments: Node[] = [];
    const last = given.findIndex(({ test }) => !test);
    const branches = given
      .slice(0, last < 0 ? undefined : last + 1)
      .map((each) => this.branch(each, given.length === 1, comments));
    for (const { body } of given.slice(branches.length)) comments.push(unseen(wordsOf(body)));
    // A branch whose test was left behind is kept, under `{if false}`, for the author to mend.
    if (comments.length) return [...comments, { kind: 'if', branches }];
    const sure = branches.findIndex(({ test }) => !test || valueOf(test) === true);
    const open = sure < 0 ? branches : [...branches.slice(0, sure), { ...branches[sure], test: undefined }];
    const lost =
      sure < 0
        ? []
        : branches
            .slice(sure + 1)
            .map(({ body }) => wordsOf(body))
            .filter(Boolean);
    const kept: Node[] = sure === 0 ? branches[0].body : open.length ? [{ kind: 'if', branches: open }] : [];
    return [...kept, ...lost.map((words) => unseen(words))];
  }

  private target(node: NodeOf<'goto' | 'include'>, to: Term): Node[] {
    if (to.op === 'value' || (to.op === 'previous' && node.kind === 'goto')) return [{ ...node, to }];
    if (to.op === 'unset') return [];
    const place = this.values.as('text', to);
    return place.op === 'either'
      ? [set('#next', place, node.source), { ...node, to: variable('#next') }]
      : [{ ...node, to: place }];
  }

  carry = (node: Node): Node | Node[] => {
    if (node.kind === 'if') return this.conditional(node);
    if (!('source' in node) || node.kind === 'image' || node.kind === 'sound') return node;
    return this.attempt(node.source, () => {
      if (node.kind === 'print') return this.eachCase(node.value, (term) => this.print(term, node.source));
      if (node.kind === 'set') return this.eachCase(node.value, (term) => this.assign(node.name, term, node.source));
      return this.eachCase(node.to, (to) => this.target(node, to));
    });
  };
}

/** A temporary variable starts afresh in each passage, which matters where it is only sometimes set. */
function resetTemporaries(draft: Draft): void {
  if (!draft.every('set').some(({ name }) => name[0] === '_')) return;
  const included = draft.included();
  for (const page of draft.pages.values()) {
    if (included.has(page.name)) continue;
    const sure = new Set(page.nodes.flatMap((node) => (node.kind === 'set' ? node.name : [])));
    const tested = new Set(
      page.nodes
        .flatMap((node) =>
          node.kind === 'if' ? node.branches.flatMap(({ test }) => (test ? [test, ...argsOf(test)] : [])) : [],
        )
        .flatMap((term) => (term.op === 'variable' ? term.name : [])),
    );
    const stale = [...new Set(writesOf(page.nodes))].filter(
      (name) => name[0] === '_' && !sure.has(name) && tested.has(name),
    );
    page.nodes = [...stale.map((name) => set(name, call('unset'))), ...page.nodes];
  }
}

/** Gives what a variable holds until it is set. */
export function carryLogic(
  draft: Draft,
  parse: (text: string) => Node[],
  unsetIsZero: boolean,
): (name: string) => Term {
  resetTemporaries(draft);
  const types = new Types(draft.allButText());
  draft.rewrite(new Carrier(types, parse, unsetIsZero).carry);
  return (name) =>
    nothing(name === '#next' ? 'text' : /^#(returning|shown)$/.test(name) ? 'boolean' : types.ofVariable(name));
}
