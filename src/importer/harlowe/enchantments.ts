// A (click:) makes a link of words that stand elsewhere in its passage. This moves it to those words.
import { call, value } from '../terms.js';
import { isInline, left, mapRuns, type Node, type NodeOf, onArrival, rewrite, text, when, wordsOf } from '../tree.js';

/** Each one searches its passage, so past this many they stay where they are. */
const MOST = 100;

/** The node with the link in it, if it is what the link is on. */
function linked(node: Node, link: NodeOf<'click'>, on: string): Node[] | undefined {
  if (node.kind === 'hook')
    return on === `?${node.name}` && node.body.every(isInline) ? [{ ...link, label: node.body }] : undefined;
  const at = node.kind === 'text' && on[0] !== '?' ? node.text.indexOf(on) : -1;
  if (node.kind !== 'text' || at < 0) return undefined;
  return [text(node.text.slice(0, at)), link, text(node.text.slice(at + on.length))];
}

/** The run with the link on its first words that are sure to be shown, or else on the only ones that may be. */
function placed(run: Node[], { on = '', ...link }: NodeOf<'click'>): Node[] | undefined {
  const fits = (node: Node): boolean => linked(node, link, on) !== undefined;
  const all = onArrival(run).filter(fits);
  const target = run.find(fits) ?? (all.length === 1 ? all[0] : undefined);
  let isPlaced = false;
  const into = (nodes: Node[]): Node[] =>
    nodes.flatMap((node) => {
      if (node !== target) return node.kind === 'click' ? node : mapRuns(node, into);
      isPlaced = true;
      return linked(node, link, on)!;
    });
  const changed = into(run);
  return isPlaced ? changed : undefined;
}

const isWaiting = (node: Node): node is NodeOf<'click'> => node.kind === 'click' && node.on !== undefined;

function placeAll(given: Node[]): Node[] {
  let run = given.map((node) => mapRuns(node, placeAll));
  for (const link of run.filter(isWaiting).slice(0, MOST))
    run =
      placed(
        run.filter((node) => node !== link),
        link,
      ) ?? run;
  return run;
}

export function placeEnchantments(nodes: Node[]): Node[] {
  const lists = onArrival(nodes).flatMap((node) =>
    node.kind === 'print' && node.value.op === 'joined' ? node.value.args : [],
  );
  return rewrite(placeAll(nodes), (node) => {
    if (node.kind === 'hook') return node.body;
    if (!isWaiting(node)) return node;
    const { on, ...link } = node;
    const note = /^\?(page|passage)$/.test(on!) ? [] : [left('click', `a click on "${wordsOf(link.label)}"`)];
    // Words that are not in the text are taken to be an item of the one array that is printed.
    const isItem = lists.length === 1 && on![0] !== '?';
    return { kind: 'aside', body: [...note, isItem ? when(call('has', lists[0], value(on!)), [link]) : link] };
  });
}
