// A Chapbook passage: a section of variables, and then blocks of text under modifiers.
import { timed } from '../markup/common.js';
import type { Setting } from '../markup/scanner.js';
import { call, type Term, textOf } from '../terms.js';
import { assignments, BREAK, GAP, left, type Node, type NodeOf, text, when } from '../tree.js';
import { BUILT_IN, expressions } from './inserts.js';
import { parseText } from './markup.js';

const MODIFIER = /^\[([^[\n].*?)\][ \t]*$/m;
const LAYOUT = /^(align \w+|cont(inued?|'d|’d)?|append|transition.*|fork.*)$/i;

function variableLine(line: string, setting: Setting): Node[] {
  const [, name, test, code] = /^\s*([^\s(:]+)\s*(?:\((.*?)\)\s*)?:(.*)$/.exec(line) ?? [];
  if (!name) return line.trim() ? [left('broken', line)] : [];
  if (name.startsWith('config.style')) return ((setting.styled = true), []);
  const sound = /^sound\.\w+\.(\w+)\.url$/.exec(name)?.[1];
  if (sound)
    return [{ kind: 'sound', name: sound, file: textOf(expressions.parse(code)), defined: true, source: line }];
  if (BUILT_IN.test(name)) return [left(name.startsWith('sound') ? 'sound' : 'macro', line)];
  const nodes = assignments(`$${name}`, expressions.parse(code), line);
  return test === undefined ? nodes : [when(expressions.parse(test), nodes, [], line)];
}

/** Adds a block to the passage. `last` is the condition that an `[else]` would belong to. */
function addBlock(
  nodes: Node[],
  header: string,
  source: string,
  setting: Setting,
  last?: NodeOf<'if'>,
): NodeOf<'if'> | undefined {
  const modifiers = (header.match(/(?:"[^"]*"|'[^']*'|[^;])+/g) ?? []).map((each) => each.trim());
  const has = (pattern: RegExp): boolean => modifiers.some((each) => pattern.test(each));
  const written = `[${header}]`;
  if (has(/^(note( to myself)?|n\.b\.|todo|fixme)$/i)) nodes.push(GAP, { kind: 'comment', text: source });
  else if (has(/^(javascript|css)$/i))
    nodes.push(GAP, left(has(/^css$/i) ? 'html' : 'script', `${written}\n${source}`));
  else {
    let body = parseText(source, setting);
    let test: Term | undefined;
    for (const modifier of modifiers) {
      const [, word, code] = /^(if|unless|ifalways|ifnever)\s(.*)$/i.exec(modifier) ?? [];
      const given = word && expressions.parse(/^if./i.test(word) ? String(/always/i.test(word)) : code);
      if (given) test = /^unless/i.test(word) ? call('not', given) : given;
      else if (/^after\s/i.test(modifier)) body = timed(body, written);
      else if (LAYOUT.test(modifier)) setting.styled ||= /^align/i.test(modifier);
      else if (!/^else$/i.test(modifier)) body = [left('macro', `[${modifier}]`), BREAK, ...body];
    }
    const earlier = has(/^else$/i) ? last : undefined;
    if (has(/^append$/i)) body = [text(' '), ...body];
    if (earlier && nodes.at(-1) === earlier) {
      earlier.branches.push({ body, source: written });
      return undefined;
    }
    test ??= earlier && call('not', earlier.branches[0].test!);
    const block = test && (when(test, body, [], written) as NodeOf<'if'>);
    if (!has(/^append$/i)) nodes.push(GAP);
    for (const node of block ? [block] : body) nodes.push(node);
    return block ?? last;
  }
  return last;
}

export function parseChapbook(source: string, setting: Setting): Node[] {
  const divider = /^--[ \t]*$/m.exec(source);
  const variables = divider ? source.slice(0, divider.index).split('\n') : [];
  const nodes = variables.flatMap((line) => variableLine(line, setting));
  const parts = ['', ...source.slice(divider ? divider.index + divider[0].length : 0).split(MODIFIER)];
  let last: NodeOf<'if'> | undefined;
  for (let i = 0; i < parts.length; i += 2) last = addBlock(nodes, parts[i], parts[i + 1].trim(), setting, last);
  return nodes;
}
