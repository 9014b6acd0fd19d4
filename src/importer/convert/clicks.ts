// A link of Twine's may do anything when it is clicked. Each becomes a choice, a fold, or a choice with a page of its own.
import { flatMap } from '../../quick.js';
import { call, type Term, value, variable, variablesIn } from '../terms.js';
import {
  effectsIn,
  GAP,
  isSpace,
  left,
  mapRuns,
  type Node,
  type NodeOf,
  onArrival,
  readsOf,
  rewriteArrival,
  set,
  shows,
  text,
  when,
  wordsOf,
  writesOf,
} from '../tree.js';
import type { Draft, DraftPage } from './draft.js';
import { throughIncludes } from './includes.js';
import { alwaysLeaves } from './jumps.js';
import { tellsPlace } from './places.js';

const RETURNING = '#returning';
const BACK = call('previous');
const isWay = ({ kind }: Node): boolean => kind === 'click' || kind === 'choice' || kind === 'goto';
const choice = (label: Node[], to: Term, body: Node[] = [], once = false): Node => ({
  kind: 'choice',
  label,
  to,
  body,
  once,
});

/** A label is words: it cannot hold a link, a line end or an assignment. */
function asLabel(nodes: Node[], comments: Node[]): Node[] {
  return nodes.flatMap((node) => {
    if (isSpace(node)) return text(' ');
    if (node.kind === 'comment' || node.kind === 'set') return (comments.push(node), []);
    if ('label' in node) return asLabel(node.label, comments);
    if (node.kind === 'include' || node.kind === 'goto') return (comments.push(left('macro', node.source)), []);
    if (node.kind === 'aside') return asLabel(node.body, comments);
    return /^(text|code|image|print|if|style)$/.test(node.kind) ? mapRuns(node, (run) => asLabel(run, comments)) : [];
  });
}

/** What a list item can hold after its link. */
const fitsItem = (nodes: readonly Node[]): boolean =>
  onArrival(nodes).every((node) => /^(set|if|comment)$/.test(node.kind) || isSpace(node));

class Settler {
  private readonly ways: number;
  /** The page changes a value on arrival. */
  private readonly acts: boolean;
  private comesBack = false;

  /** A page that is included has no `home` to come back to, but the reader's last. */
  constructor(
    private readonly draft: Draft,
    private readonly page: DraftPage,
    private readonly home?: string,
  ) {
    this.ways = throughIncludes(draft, page.nodes).filter(isWay).length;
    this.acts = writesOf(page.nodes).some((name) => !tellsPlace(name));
  }

  settle(): void {
    const { page } = this;
    page.nodes = this.within(page.nodes);
    if (!this.comesBack) return;
    // In Twine the reader never left, so what the page does on arrival must not happen twice.
    const arrived = set(RETURNING, value(false));
    const guarded = rewriteArrival(page.nodes, (node) =>
      node.kind === 'set' && !tellsPlace(node.name)
        ? when(call('not', variable(RETURNING)), [node])
        : node.kind === 'goto'
          ? [arrived, node]
          : node,
    );
    page.nodes = guarded.toSpliced(
      guarded.findLastIndex((node) => readsOf([node]).includes(RETURNING)) + 1,
      0,
      arrived,
    );
  }

  /** From the outside in, since what a link holds may move to a page of its own. */
  private within = (nodes: readonly Node[]): Node[] =>
    flatMap(nodes, (node, i) => {
      if (node.kind === 'goto' && node.to.op === 'previous') return [GAP, choice([text('Continue')], BACK), GAP];
      if (node.kind !== 'click' && node.kind !== 'web') return mapRuns(node, this.within);
      const before: Node[] = [];
      const label = asLabel(node.label, before);
      const named = label.some(shows) ? label : [text(this.fallback(node))];
      const isInSentence = [nodes[i - 1], nodes[i + 1]].some(
        (each) => each?.kind === 'text' && /\p{L}/u.test(each.text),
      );
      return [
        ...before,
        ...(node.kind === 'web' ? [{ ...node, label: named }] : this.settled({ ...node, label: named }, isInSentence)),
      ];
    });

  /** The label of a link whose picture or words were left behind. */
  private fallback(node: NodeOf<'click' | 'web'>): string {
    const jump = node.kind === 'click' ? node.body.at(-1) : undefined;
    return (
      (node.kind === 'web'
        ? node.url
        : jump?.kind === 'goto' && jump.to.op === 'value' && String(jump.to.value).trim()) || 'Continue'
    );
  }

  private settled({ label, body, once }: NodeOf<'click'>, isInSentence: boolean): Node[] {
    const jump = body.at(-1);
    const effects = body.slice(0, -1);
    if (
      jump?.kind === 'goto' &&
      fitsItem(effects) &&
      !variablesIn(jump.to).some((name) => writesOf(effects).includes(name))
    ) {
      const isOnlyNoted = effects.every(({ kind }) => kind === 'comment');
      return isOnlyNoted ? [choice(label, jump.to), ...effects] : [choice(label, jump.to, effects)];
    }
    const all = throughIncludes(this.draft, body);
    if (alwaysLeaves(body)) return [choice(label, this.addPage(label, body))];
    if (all.some(({ kind }) => kind === 'set' || kind === 'ask' || kind === 'goto'))
      return this.staying(label, body, once);
    if (body.some(shows)) return [{ kind: 'reveal', label, body: this.within(body) }];
    const comments = all.filter((node) => node.kind === 'comment');
    return comments.some(({ reason }) => reason === 'restart') && !isInSentence ? comments : [...label, ...comments];
  }

  private addPage(label: Node[], nodes: Node[]): Term {
    const words = wordsOf(label).split(' ').slice(0, 6).join(' ').slice(0, 60);
    const name = `${this.page.name.replace(/(?<=.{40}): .*$/s, '')}: ${words}`;
    return value(this.draft.add({ name, tags: [], nodes }).name);
  }

  /** A link that changes something, and leaves the reader on the page. */
  private staying(label: Node[], body: Node[], once = false): Node[] {
    const { home } = this;
    const adds = onArrival(body).some((node) => node.kind === 'set' && variablesIn(node.value).includes(node.name));
    // A link that is all that its page offers has nothing to come back for.
    if (home !== undefined && this.ways === 1 && once) return [choice(label, this.addPage(label, body))];
    const repeats = home !== undefined && this.acts;
    const marks = repeats ? [set(RETURNING, value(true))] : [];
    this.comesBack ||= repeats;
    const isOption =
      body[0]?.kind === 'set' && body[0].value.op === 'value' && body.slice(1).every(({ kind }) => kind === 'comment');
    const note = isOption ? [] : [left('stays', `"${wordsOf(label)}" stayed on its page`)];
    if (home !== undefined && fitsItem(body))
      return [choice(label, value(home), [...effectsIn(body), ...marks], once && adds), ...note];
    const back = home === undefined ? BACK : value(home);
    const hasLinks = throughIncludes(this.draft, body).some(({ kind }) => kind === 'click');
    const onward = hasLinks
      ? [choice([text('Back')], back, marks)]
      : [...marks, { kind: 'goto', to: back, source: '', waits: true } as const];
    return [choice(label, this.addPage(label, [...note, GAP, ...body, GAP, ...onward]), [], once && adds)];
  }
}

export function settleClicks(draft: Draft): void {
  const included = draft.included();
  // The pages that this adds are met in their turn.
  for (const page of draft.pages.values())
    new Settler(draft, page, included.has(page.name) ? undefined : page.name).settle();
}
