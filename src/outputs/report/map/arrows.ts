import type { WayKind } from '../ways.js';
import { byLayer } from './drawing.js';
import type { FlowNode } from './flow.js';

/** All that joins two pages, from the earlier to the later. `down` and `up` are the ways that it can be taken. */
export interface Arrow {
  readonly from: FlowNode;
  readonly to: FlowNode;
  kind: WayKind;
  down?: WayKind;
  up?: WayKind;
}

/** In the order of the pages that they leave. A page's choices to itself have none. */
export function arrowsOf(flow: readonly FlowNode[]): Arrow[] {
  const arrows = new Map<number, Arrow>();
  for (const node of flow) {
    for (const { to: other, kind } of node.links) {
      if (other === node) continue;
      const [from, to] = node.row < other.row ? [node, other] : [other, node];
      const key = from.row * flow.length + to.row;
      const arrow = arrows.get(key) ?? { from, to, kind };
      if (byLayer({ kind }, arrow) > 0) arrow.kind = kind;
      arrows.set(key, { ...arrow, [from === node ? 'down' : 'up']: kind });
    }
  }
  return [...arrows.values()].sort((a, b) => a.from.row - b.from.row);
}
