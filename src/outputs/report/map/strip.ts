// The map as a railway's line diagram: a page on each row. It suits a phone, and costs nothing to lay out.
import type { LinkKind } from '../../../analysis/page-links.js';
import { escapeText } from '../../escape.js';
import { titleOf } from '../../titles.js';
import { markAt } from '../marks.js';
import type { Subject } from '../subject.js';
import { byLayer, type Drawing, labelOf, legendFor, linked, wrap } from './drawing.js';
import type { FlowNode } from './flow.js';

const ROW = 28;
const TALL_ROW = 40;
const LEFT = 14;
const BEND = 7;
const LANE = { widest: 16, narrowest: 8 };
/** The share of the width that the lines may take. */
const LANES_SHARE = 0.42;

/** Each page has a lane, which is its own from the first page that leads to it. */
function lanesOf(flow: readonly FlowNode[]): number[] {
  const lanes: number[] = [];
  const taken: boolean[] = [];
  const claim = ({ row }: FlowNode): void => {
    if (lanes[row] !== undefined) return;
    lanes[row] = [...taken, false].indexOf(false);
    taken[lanes[row]] = true;
  };
  for (const node of flow) {
    claim(node);
    taken[lanes[node.row]] = false;
    const onward = node.links.filter(({ to }) => to.row > node.row);
    onward.sort((a, b) => Number(b.kind === 'route') - Number(a.kind === 'route') || b.to.row - a.to.row);
    for (const { to } of onward) claim(to);
  }
  return lanes;
}

/** Lines only run downwards. A way back is written under the page's name instead. */
function waysBack(node: FlowNode): string {
  const back = node.links.filter(
    ({ to, kind }) => to.row <= node.row && (kind !== 'closed' || node.mark === 'unreachable'),
  );
  const names = back.map(({ to }) => (to === node ? 'itself' : titleOf(to.page)));
  return names.length ? `↑ ${names.join(', ')}` : '';
}

/** Nothing, if too many lines run side by side for the width. */
export function drawStrip(subject: Subject, flow: readonly FlowNode[], width: number): Drawing | undefined {
  const lanes = lanesOf(flow);
  const lastLane = Math.max(...lanes);
  const gap = Math.min(LANE.widest, Math.floor((width * LANES_SHARE) / Math.max(1, lastLane)));
  if (gap < LANE.narrowest) return undefined;
  const textLeft = LEFT + lastLane * gap + 16;
  let height = 0;
  const rows = flow.map((node) => {
    const back = waysBack(node);
    const top = height;
    height += back ? TALL_ROW : ROW;
    return { back, top, bottom: height, x: LEFT + lanes[node.row] * gap, y: top + ROW / 2 };
  });

  const lines: { kind: LinkKind; path: string }[] = [];
  const nodes = flow.map((node) => {
    const { back, top, bottom, x, y } = rows[node.row];
    for (const { to, kind } of node.links.filter((link) => link.to.row > node.row)) {
      const end = rows[to.row];
      const bend = Math.sign(end.x - x) * BEND;
      lines.push({ kind, path: `M${x} ${y}${bend ? `H${end.x - bend}q${bend} 0 ${bend} ${BEND}` : ''}V${end.y}` });
    }
    const text = (words: string, room: number, baseline: number, kind: string): string =>
      `<text class="${kind}" x="${textLeft}" y="${baseline}"${subject.refer.languageOnly}>${escapeText(wrap(words, room, 1).join(''))} </text>`;
    const room = width - textLeft;
    const inside = [
      `<rect class="row" x="0" y="${top}" width="${width}" height="${bottom - top}"/>`,
      node.mark === 'page' ? '' : `<circle class="halo" cx="${x}" cy="${y}" r="8"/>`,
      markAt(node.mark, x, y),
      text(labelOf(node), room, y + 4, 'name'),
      back && text(back, room * 1.15, y + 19, 'aside'),
    ];
    return linked(subject, node, inside.join(''));
  });
  const bands = rows.map(({ top, bottom }, i) => (i % 2 ? '' : `M0 ${top}h${width}V${bottom}H0z`)).join('');
  const paths = lines.sort(byLayer).map(({ kind, path }) => `<path class="line is-${kind}" d="${path}"/>\n`);
  return {
    width,
    height,
    body: `<path class="band" d="${bands}"/>\n${paths.join('')}${nodes.join('')}`,
    caption: `Each row opens its page. Lines run downwards${rows.some(({ back }) => back) ? ', and ↑ names the ways back' : ''}.`,
    ...legendFor(flow),
  };
}
