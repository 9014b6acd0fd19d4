// In Twine a style may cover paragraphs and logic. In Markdown it stays within a line.
import { everyNode, isInline, isSpace, mapRuns, type Node, rewrite, shows, type Style } from '../tree.js';

function spread(style: Style, nodes: readonly Node[]): Node[] {
  const all: Node[] = [];
  let run: Node[] = [];
  const endRun = (): void => {
    // A link that is all that is styled can still be an item of a menu.
    if (run.some((node) => !isSpace(node) && node.kind !== 'choice' && node.kind !== 'if'))
      all.push({ kind: 'style', style, body: run });
    else for (const node of run) all.push(within(node));
    run = [];
  };
  const within = (node: Node): Node => {
    if (node.kind === 'choice') return { ...node, label: spread(style, node.label) };
    return node.kind === 'if' ? mapRuns(node, (body) => spread(style, body)) : node;
  };
  for (const node of nodes) {
    if (isInline(node) && (shows(node) || isSpace(node)) && !everyNode([node]).some(({ kind }) => kind === 'comment'))
      run.push(node);
    else {
      endRun();
      all.push(within(node));
    }
  }
  endRun();
  return all;
}

export const spreadStyles = (nodes: readonly Node[]): Node[] =>
  rewrite(nodes, (node) => {
    if (node.kind !== 'style' || (node.body.length === 1 && node.body[0].kind === 'text' && shows(node))) return node;
    const body = rewrite(node.body, (inner) =>
      inner.kind === 'style' && inner.style === node.style ? inner.body : inner,
    );
    return spread(node.style, body);
  });
