// Markdown as readable plain text.
import type { Element } from '../../story/parts.js';
import type { Shown } from '../../story/unfold.js';
import { wordsOf } from '../../story/words.js';

const BLOCKS = new Set(['paragraph', 'heading', 'quote', 'list', 'menu', 'table', 'codeBlock', 'rule']);

const isBlock = (shown: Shown): shown is Element<Shown> =>
  typeof shown !== 'string' && shown.kind === 'element' && BLOCKS.has(shown.role);
const childrenOf = (shown: Shown): readonly Shown[] =>
  typeof shown !== 'string' && shown.kind === 'element' ? shown.children : [];

function inline(shown: Shown): string {
  if (typeof shown === 'string') return shown;
  if (shown.kind === 'choice') return inline(shown.label);
  if (shown.kind === 'image') return shown.alt && `[${shown.alt}]`;
  if (shown.kind !== 'element') return '';
  const inner = shown.role === 'break' ? '\n' : shown.children.map(inline).join('');
  if (shown.role === 'code') return `\`${inner}\``;
  return shown.role === 'link' && inner !== shown.href ? `${inner} (${shown.href})` : inner;
}

/** Closes the gaps that directives leave. */
function line(shown: readonly Shown[]): string {
  const lines = shown.map(inline).join('').split('\n');
  return lines
    .map((each) => each.replace(/ {2,}/g, ' ').trim())
    .filter(Boolean)
    .join('\n');
}

/** A longer cell sticks out. Padding every row to match it would cost the square of the page's size. */
const WIDEST_COLUMN = 80;

function table(rows: readonly Shown[]): string {
  const cells = rows.map((row) => childrenOf(row).map((cell) => wordsOf([cell])));
  const widths = cells[0].map((_, column) => {
    const longest = cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0);
    return Math.min(longest, WIDEST_COLUMN);
  });
  const lines = [cells[0], widths.map((width) => '-'.repeat(width)), ...cells.slice(1)];
  return lines
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

function listItem(item: Shown, marker: string): string {
  return (
    marker +
    blocks(childrenOf(item))
      .join('\n')
      .replaceAll('\n', `\n${' '.repeat(marker.length)}`)
  );
}

function block({ role, children, start }: Element<Shown>): string {
  if (role === 'quote') return blocks(children).join('\n\n').replace(/^/gm, '> ').replace(/ $/gm, '');
  if (role === 'list')
    return children.map((item, i) => listItem(item, start === undefined ? '- ' : `${start + i}. `)).join('\n');
  if (role === 'table') return table(children);
  if (role === 'codeBlock') return children.map(inline).join('');
  // A menu's choices are listed below the text.
  return role === 'menu' ? '' : role === 'rule' ? '* * *' : line(children);
}

export function blocks(shown: readonly Shown[]): string[] {
  const texts: string[] = [];
  const words: Shown[] = [];
  for (const each of shown) {
    if (isBlock(each)) texts.push(line(words.splice(0)), block(each));
    else words.push(each);
  }
  return [...texts, line(words)].filter(Boolean);
}

/** Refills a paragraph to the width of a terminal. Any other block keeps its lines. */
export function refilled(shown: Shown, width: number): Shown {
  if (!isBlock(shown) || shown.role !== 'paragraph') return shown;
  const unbroken = (each: Shown): Shown => {
    if (typeof each === 'string') return each.replaceAll('\n', ' ');
    if (each.kind === 'choice') return unbroken(each.label);
    return each.kind === 'element' ? { ...each, children: each.children.map(unbroken) } : each;
  };
  const fullLine = new RegExp(`(?=.{${width + 1}})(.{1,${width}}|[^ \\n]+) `, 'gy');
  const lines = line(shown.children.map(unbroken)).split('\n');
  return { ...shown, children: [lines.map((each) => each.replace(fullLine, '$1\n')).join('\n')] };
}
