// Chapbook's text: Markdown, with links and inserts.
import { linkParts, linkTo } from '../markup/common.js';
import { HTML_RULES } from '../markup/html.js';
import { type Rule, Scanner, type Setting } from '../markup/scanner.js';
import { value } from '../terms.js';
import { BREAK, GAP, mark, type Node, RULE, text } from '../tree.js';
import { insert } from './inserts.js';

const PLAIN = /[^][^\n\\[!{*_~`<&:]*/y;
const INSERT = /\{(?:[^{}"'\n]|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'){1,2000}\}/y;
const UNDERLINED = /(?<=^|\n\n)(.+)\n(?:(=)=+|--+) *(?=\n|$)/g;
/** A line that is a block of its own, and so is not run together with its neighbours. */
const OWN_LINE = /[ \t]*(?:#{1,6} |[-*+] |\d+\. |>|\[\[.*\]\][ \t]*(?:\n|$))/y;

function lineEnd({ index }: RegExpExecArray, scanner: Scanner): Node {
  const isOwn = (at: number): boolean => ((OWN_LINE.lastIndex = at), OWN_LINE.test(scanner.text));
  const isKept =
    scanner.text.endsWith('  ', index) || isOwn(index + 1) || isOwn(scanner.text.lastIndexOf('\n', index - 1) + 1);
  return isKept ? BREAK : text(' ');
}

/** A sign closes a style after a word, and opens one before a word. Within a word, `_` does neither. */
function emphasis({ 0: sign, index }: RegExpExecArray, scanner: Scanner): false | void {
  const [before = ' ', after = ' '] = [scanner.text[index - 1], scanner.text[scanner.at]];
  const [inner, outer] = scanner.isOpen(sign, true) ? [before, after] : [after, before];
  if (/\s/.test(inner) || (sign[0] === '_' && /[\p{L}\p{N}]/u.test(outer))) return false;
  // Tildes make small capitals.
  scanner.toggle(sign, sign === '~~' ? undefined : sign.length > 1 ? 'strong' : 'emphasis', true);
}

const RULES: readonly Rule[] = [
  [/\\\n/y, () => BREAK],
  [/\\([!-/:-@[-`{-~])/y, ([, sign]) => text(sign)],
  [/\n(?:[ \t]*\n)+/y, (_, scanner) => (scanner.closeSoft(), GAP)],
  [/\n/y, lineEnd],
  [/(?<=^|\n) {0,3}([-*_])(?: *\1){2,} *(?=\n|$)/y, () => RULE],
  [/(?<=^|\n) {0,3}(#{1,6}) +/y, ([, signs]) => mark('heading', signs.length)],
  [
    /(?<=^|\n)( *)(?:([-*+])|\d+\.) +/y,
    ([, indent, bullet]) => mark(bullet ? 'bullet' : 'number', 1 + (indent.length >> 1)),
  ],
  [/(?<=^|\n) {0,3}> */y, () => mark('quote')],
  [
    /\[\[([^\]\n]{1,2000})\]\]/y,
    ([source, inside], { setting }) => {
      const { label, target } = linkParts(inside);
      return linkTo(parseText(label, setting), value(target), source);
    },
  ],
  [
    /!\[([^[\]\n]{0,500})\]\(([^()\s]+)(?: "[^"\n]*")?\)/y,
    ([source, alt, file]) => ({ kind: 'image', file, alt, source }),
  ],
  [
    /\[([^[\]\n]{1,500})\]\((https?:[^()\s]+)\)/y,
    ([source, label, url], { setting }) => linkTo(parseText(label, setting), value(url), source),
  ],
  [INSERT, ([source], { setting }) => insert(source, (inside) => parseText(inside, setting)) ?? false],
  [/`([^`\n]+)`/y, ([, code]) => ({ kind: 'code', text: code })],
  [/\*\*\*/y, (_, scanner) => scanner.isOpen('*', true) && (scanner.close('*', true), void (scanner.at -= 2))],
  [/\*\*?|__?|~~/y, emphasis],
  ...HTML_RULES,
];

export function parseText(source: string, setting: Setting): Node[] {
  const headed = /\n[=-]/.test(source)
    ? source.replace(UNDERLINED, (_, words: string, top) => `${top ? '#' : '##'} ${words}`)
    : source;
  return new Scanner(headed, setting).read(RULES, PLAIN);
}
