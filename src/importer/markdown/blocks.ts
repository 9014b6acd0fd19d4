// The text of a page.
import { allOf, textOf } from '../terms.js';
import { isSpace, type Node, wordsOf } from '../tree.js';
import { escapedStart, quoted } from './escape.js';
import { assignment, expression, opening } from './logic.js';
import { type Item, type Row, rowsOf } from './rows.js';
import { effects, type Pen, words } from './words.js';

const LONGEST_SET = 80;

/** `playerName` asks for "Player name". */
const asWords = (name: string): string =>
  name
    .replace(/_|(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .replace(/^./u, (first) => first.toUpperCase());

function item({ tests, choice, words: nodes }: Item, pen: Pen): string {
  const distinct = [...new Map(tests.map((test) => [JSON.stringify(test), test])).values()];
  const guards = `${choice.once ? '{once} ' : ''}${tests.length ? `{if ${expression(allOf(distinct), pen.names)}} ` : ''}`;
  return `- ${guards}${escapedStart(words(nodes, pen).trim())} ${effects(choice.body, pen)}`.trimEnd();
}

function block(node: Node, pen: Pen): string {
  const { names } = pen;
  const enclosed = (opener: string, body: readonly Node[]): string => `${opener}\n${blocks(body, pen)}`.trimEnd();
  switch (node.kind) {
    case 'if': {
      const all = node.branches.flatMap(({ body }) => body).filter((each) => !isSpace(each));
      const lines = `${node.branches.map((each, i) => enclosed(opening(each, i, names), each.body)).join('\n')}\n{end}`;
      const isBrief = all.length === 1 && all[0].kind === 'set' && lines.length < LONGEST_SET;
      return isBrief ? lines.replaceAll('\n', '') : lines;
    }
    case 'reveal':
      return `${enclosed(`{reveal ${quoted(wordsOf(node.label) || 'More')}}`, node.body)}\n{end}`;
    case 'set':
      return `{set ${assignment(node, names)}}`;
    case 'ask':
      return `{ask ${names.variable(node.name)} ${quoted(node.prompt || asWords(names.variable(node.name)))}}`;
    case 'include':
    case 'goto':
      return `{${node.kind} ${names.quoted(textOf(node.to)!)}}`;
    case 'comment':
      return pen.comment(node);
    case 'ending':
      return '{ending}';
    default:
      return node.kind === 'rule' ? '***' : escapedStart(words([node], pen).trim());
  }
}

/** Rows of one sort stand on neighbouring lines. */
function sortOf(row: Row): string {
  if (row.kind === 'line') return row.mark?.role ?? 'line';
  return row.kind === 'block' ? row.node.kind : row.kind;
}
const TOGETHER = /^(line|item|bullet|number|quote|set|comment|include)$/;

export function blocks(nodes: readonly Node[], pen: Pen): string {
  const lines: string[] = [];
  let [last, level, isApart] = ['', 0, false];
  for (const row of rowsOf(nodes)) {
    const sort = sortOf(row);
    if (row.kind === 'gap') {
      isApart ||= !/^(item|bullet|number|set)$/.test(last);
      continue;
    }
    const joins = sort === last && TOGETHER.test(sort) && !isApart;
    let line: string;
    if (row.kind !== 'line') line = row.kind === 'item' ? item(row, pen) : block(row.node, pen);
    else {
      line = escapedStart(words(row.words, pen).trim());
      level = Math.min(row.mark?.level ?? 1, joins ? level + 1 : 1, 6);
      if (sort === 'heading')
        line = `${'#'.repeat(Math.min(Math.max(row.mark!.level + 1, 3), 6))} ${line.replace(/(?<= )#+$/, '\\$&')}`;
      else if (sort === 'quote') line = `> ${line}`;
      // Choices take the dash, so that a list above a menu stays a list of its own.
      else if (sort !== 'line')
        line = sort === 'bullet' ? `${'  '.repeat(level - 1)}* ${line}` : `${'   '.repeat(level - 1)}1. ${line}`;
    }
    const previous = lines.at(-1) ?? '';
    if (joins && sort === 'set' && previous.length + line.length < LONGEST_SET)
      lines[lines.length - 1] = `${previous.slice(0, -1)},${line.slice('{set'.length)}`;
    else lines.push(...(joins || !lines.length ? [] : ['']), line);
    [last, isApart] = [sort, false];
  }
  return lines.join('\n');
}
