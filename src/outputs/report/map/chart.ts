// The map as boxes and arrows, laid out by dagre.
import type * as Dagre from '@dagrejs/dagre';
import type { LinkKind } from '../../../analysis/page-links.js';
import { escapeText } from '../../escape.js';
import { markAt } from '../marks.js';
import type { Subject } from '../subject.js';
import { byLayer, type Drawing, labelOf, legendFor, linked, widthOf, wrap } from './drawing.js';
import type { FlowNode } from './flow.js';

const MOST = { nodes: 80, arrows: 160, levelsCrossed: 600 };
const [TEXT_WIDTH, LINE_HEIGHT, PADDING, MARK_WIDTH] = [104, 15, 8, 18];
const ENDS = new Set(['win', 'lose', 'neutral']);

interface Point {
  x: number;
  y: number;
}

/** All that joins two pages, from the earlier to the later. `down` and `up` are the ways that it can be taken. */
interface Arrow {
  readonly from: FlowNode;
  readonly to: FlowNode;
  kind: LinkKind;
  down?: LinkKind;
  up?: LinkKind;
}

function arrowsOf(flow: readonly FlowNode[]): Arrow[] {
  const arrows = new Map<number, Arrow>();
  for (const node of flow) {
    for (const { to: other, kind } of node.links) {
      if (other === node) continue;
      const [from, to] = node.row < other.row ? [node, other] : [other, node];
      const key = from.row * flow.length + to.row;
      const arrow = arrows.get(key) ?? { from, to, kind };
      if (arrow.kind === 'closed' || (kind !== 'closed' && byLayer({ kind }, arrow) > 0)) arrow.kind = kind;
      arrows.set(key, { ...arrow, [from === node ? 'down' : 'up']: kind });
    }
  }
  return [...arrows.values()].sort((a, b) => a.from.row - b.from.row);
}

/** The layout's cost rises steeply with the levels that arrows cross. It is judged by counts, so that builds repeat. */
export function canChart(flow: readonly FlowNode[]): boolean {
  if (flow.length > MOST.nodes) return false;
  const [arrows, levels] = [arrowsOf(flow), flow.map(() => 0)];
  for (const { from, to } of arrows) levels[to.row] = Math.max(levels[to.row], levels[from.row] + 1);
  const crossed = arrows.reduce((sum, { from, to }) => sum + levels[to.row] - levels[from.row], 0);
  return arrows.length <= MOST.arrows && crossed <= MOST.levelsCrossed;
}

const at = ({ x, y }: Point): string => `${Math.round(x)} ${Math.round(y)}`;

function curve(points: readonly Point[]): string {
  const bends = points.slice(1, -1).map((point, i) => {
    const next = points[i + 2];
    return `Q${at(point)} ${at(i + 3 === points.length ? next : { x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 })}`;
  });
  return `M${at(points[0])}${bends.join('')}`;
}

function head(kind: LinkKind | undefined, tip: Point, from: Point): string {
  const angle = Math.round((Math.atan2(tip.y - from.y, tip.x - from.x) * 180) / Math.PI);
  const shape = kind === 'route' ? 'M2 0-9-5.5v11z' : 'M0 0-8-3.5v7z';
  return kind ? `<path class="head is-${kind}" transform="translate(${at(tip)}) rotate(${angle})" d="${shape}"/>` : '';
}

function arrowSvg({ kind, down, up }: Arrow, points: Point[]): string {
  const last = points.length - 1;
  return `<path class="line is-${kind}" d="${curve(points)}"/>${head(down, points[last], points[last - 1])}${head(up, points[0], points[1])}\n`;
}

interface Box extends Point {
  width: number;
  height: number;
  lines: string[];
}

function boxFor(node: FlowNode): Box {
  const lines = wrap(labelOf(node), TEXT_WIDTH, 3);
  const width = Math.ceil(Math.max(...lines.map(widthOf))) + 2 * PADDING + (node.mark === 'page' ? 0 : MARK_WIDTH);
  return { x: 0, y: 0, width: Math.max(32, width), height: lines.length * LINE_HEIGHT + 13, lines };
}

function boxSvg(subject: Subject, node: FlowNode, { x, y, width, height, lines }: Box): string {
  const [left, top] = [Math.round(x - width / 2), Math.round(y - height / 2)];
  const hasMark = node.mark !== 'page';
  const middle = Math.round(x + (hasMark ? MARK_WIDTH / 2 : 0));
  const text = lines.map(
    (line, i) => `<tspan x="${middle}" y="${top + 18 + i * LINE_HEIGHT}">${escapeText(line)} </tspan>`,
  );
  const own = node.links.find(({ to }) => to === node)?.kind;
  const tip = { x: left + width, y: y + 7 };
  const loop = own
    ? `<path class="line is-${own}" d="M${at({ ...tip, y: y - 7 })}c16-6 16 20 0 14"/>${head(own, tip, { x: tip.x + 9, y: tip.y + 1 })}`
    : '';
  const rect = `<rect x="${left}" y="${top}" width="${width}" height="${height}" rx="${ENDS.has(node.mark) ? 14 : 4}"/>`;
  const mark = hasMark ? markAt(node.mark, left + PADDING + 7, Math.round(y)) : '';
  return (
    loop +
    linked(
      subject,
      node,
      `${rect}${mark}<text text-anchor="middle" lang="${subject.refer.lang}">${text.join('')}</text>`,
    )
  );
}

export function drawChart(subject: Subject, flow: readonly FlowNode[], dagre: typeof Dagre): Drawing {
  const size = { nodesep: 16, edgesep: 10, ranksep: 30, marginx: 16, marginy: 8, width: 0, height: 0 };
  const layout = new dagre.Graph().setGraph(size);
  const boxes = flow.map(boxFor);
  boxes.forEach((box, row) => layout.setNode(`${row}`, box));
  const arrows = arrowsOf(flow).map((arrow) => {
    const edge = { weight: arrow.kind === 'route' ? 8 : 1, points: [] as Point[] };
    layout.setEdge(`${arrow.from.row}`, `${arrow.to.row}`, edge);
    return { ...arrow, edge };
  });
  dagre.layout(layout);
  const lines = arrows.sort(byLayer).map((arrow) => arrowSvg(arrow, arrow.edge.points));
  return {
    width: Math.ceil(size.width),
    height: Math.ceil(size.height),
    body: [...lines, ...flow.map((node) => boxSvg(subject, node, boxes[node.row]))].join(''),
    caption: 'Each box opens its page.',
    ...legendFor(flow),
  };
}
