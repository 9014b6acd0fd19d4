import { type Arrow, arrowsOf } from './arrows.js';
import type { FlowNode } from './flow.js';

const MOST = { nodes: 80, arrows: 160, levelsCrossed: 500 };
const GAP = 10;
const LEVEL_GAP = 44;
const MARGIN = 16;

interface DagreGraph {
  setGraph(options: object): DagreGraph;
  setNode(name: string, box: Cell): void;
  setEdge(from: string, to: string, options: object): void;
}

/** What is used of dagre, whose own types do not resolve in Node's ES modules. It writes into the objects it is given. */
export interface Dagre {
  readonly Graph: new () => DagreGraph;
  layout(graph: DagreGraph): void;
}

/** A box, or the place where an arrow passes between boxes. `x` and `y` are its middle. */
export interface Cell {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface Layout {
  readonly width: number;
  readonly height: number;
  /** For each arrow, the levels that it passes on its way. */
  readonly passes: readonly (readonly Cell[])[];
}

/** Dagre's cost rises steeply with the levels that arrows cross. It is judged by counts, so that builds repeat. */
export function canLayOut(flow: readonly FlowNode[]): boolean {
  if (flow.length > MOST.nodes) return false;
  const arrows = arrowsOf(flow);
  const levels = flow.map(() => 0);
  for (const { from, to } of arrows) levels[to.row] = Math.max(levels[to.row], levels[from.row] + 1);
  const crossed = arrows.reduce((sum, { from, to }) => sum + levels[to.row] - levels[from.row], 0);
  return arrows.length <= MOST.arrows && crossed <= MOST.levelsCrossed;
}

const roomFor = (spots: readonly Cell[]): number => spots.reduce((sum, { width }) => sum + width + GAP, 0);

/** Moves a level's spots apart until none overlap, and keeps them in order and between 0 and `width`. */
function spread(level: readonly Cell[], width: number): void {
  const push = (places: readonly number[], way: 1 | -1): number[] => {
    const moved = [...places];
    let edge = way > 0 ? 0 : -width;
    for (const i of way > 0 ? level.keys() : [...level.keys()].reverse()) {
      const half = (level[i].width + GAP) / 2;
      moved[i] = way * Math.max(way * places[i], edge + half);
      edge = way * moved[i] + half;
    }
    return moved;
  };
  // Either order of pushes leans to one side, so the two are averaged.
  const wanted = level.map(({ x }) => x);
  const [a, b] = [push(push(wanted, 1), -1), push(push(wanted, -1), 1)];
  level.forEach((spot, i) => (spot.x = Math.round((a[i] + b[i]) / 2) + MARGIN));
}

/** Places the boxes. Dagre leaves wide gaps, which are closed as far as `fit` asks and the fullest level allows. */
export function layOut(dagre: Dagre, boxes: readonly Cell[], arrows: readonly Arrow[], fit: number): Layout {
  const size = { nodesep: 2 * GAP, edgesep: GAP, ranksep: LEVEL_GAP, width: 0, height: 0 };
  const graph = new dagre.Graph().setGraph(size);
  boxes.forEach((box, row) => graph.setNode(`${row}`, box));
  const edges = arrows.map(({ from, to, kind }) => {
    const edge = { weight: kind === 'route' ? 4 : 1, points: [] as Cell[] };
    graph.setEdge(`${from.row}`, `${to.row}`, edge);
    return edge;
  });
  dagre.layout(graph);

  const levels = new Map<number, Cell[]>(boxes.map(({ y }) => [y, []]));
  for (const box of boxes) levels.get(box.y)?.push(box);
  const passes = edges.map(({ points }) =>
    points.slice(1, -1).flatMap(({ x, y }) => {
      const level = levels.get(y);
      const spot = { x, y, width: 0, height: 0 };
      level?.push(spot);
      return level ? spot : [];
    }),
  );
  const loose = size.width + GAP;
  const width = Math.ceil(Math.max(Math.min(fit - 2 * MARGIN, loose), ...[...levels.values()].map(roomFor)));
  for (const level of levels.values()) {
    for (const spot of level) Object.assign(spot, { x: ((spot.x + GAP / 2) * width) / loose, y: spot.y + MARGIN });
    spread(
      level.sort((a, b) => a.x - b.x),
      width,
    );
  }
  return { width: width + 2 * MARGIN, height: Math.ceil(size.height) + 2 * MARGIN, passes };
}
