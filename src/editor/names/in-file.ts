// The names in a Markdown file. The reader's own parser finds them, so prose, code and comments are never taken for one.
import { orRefusal, Refusal } from '../../diagnostics/refusal.js';
import { type MarkdownFile, offsetWithComments, type Passage } from '../../formats/markdown/files/file.js';
import { isChoice } from '../../formats/markdown/lower/choices.js';
import { isFootnote } from '../../formats/markdown/syntax/definitions.js';
import type { Node } from '../../formats/markdown/syntax/node.js';
import { parseInline, parseTree } from '../../formats/markdown/syntax/parse.js';
import { LIMITS } from '../../story/limits.js';
import { inDirective, type IsVariable } from './in-directive.js';
import { inLink, inSpacedLink, inWikiLink, target } from './in-links.js';
import type { NameUse } from './name-use.js';

const HEADING = /^(\s*##\s+)(.*?)(\s*\{#\s*)([^{}]*?)\s*\}(?:\s+#+)?\s*$|^(\s*##\s+)(.*?)(?:\s+#+)?\s*$/;
const DEFINITION = /^(\[.*?\]:\s*<?)([^\s>]+)/s;

function inNodes(nodes: readonly Node[], text: string, isVariable: IsVariable): NameUse[] {
  return nodes.flatMap((node): NameUse[] => {
    const { type, at, value = '', url = '', children = [] } = node;
    if (type === 'directive') return inDirective(value, at, isVariable);
    const inner = inNodes(children, text, isVariable);
    if (!isChoice(node)) return inner;
    if (type === 'link') return [...inner, inLink(text, at, url)];
    const { uses, label } = (type === 'wikiLink' ? inWikiLink : inSpacedLink)(value, at);
    const words = label?.text.includes('{') ? parseInline(label.text.trim(), label.at + label.text.search(/\S/)) : [];
    return [...inNodes(words, text, isVariable), ...uses];
  });
}

function inHeading(line: string, id: string): NameUse[] {
  const [, lead, title, between, given, bareLead, bare] = HEADING.exec(line) ?? [];
  const named = (form: 'title' | 'id', offset: number, { length }: string): NameUse[] =>
    length
      ? [
          {
            kind: 'page',
            name: id,
            form,
            offset,
            length,
            isDeclaration: true,
            link: { offset: 0, length: line.length },
          },
        ]
      : [];
  if (given === undefined) return named('title', bareLead?.length ?? 0, bare ?? '');
  return [...named('title', lead.length, title), ...named('id', lead.length + title.length + between.length, given)];
}

function inPassage(
  passage: Passage & { id?: string },
  { definitions }: MarkdownFile,
  isVariable: IsVariable,
): NameUse[] {
  const { text, textStart, id } = passage;
  if (text.length > LIMITS.markdownPage || passage.tooDeep !== undefined) return [];
  const found = orRefusal(() =>
    inNodes(parseTree(text.slice(textStart), textStart, { definitions, directives: true }), text, isVariable),
  );
  const uses = [
    ...(id ? inHeading(text.slice(0, textStart).trimEnd(), id) : []),
    ...(found instanceof Refusal ? [] : found),
  ];
  const inFile = (at: number): number => passage.offset + offsetWithComments(passage, at);
  return uses.map(({ offset, link, ...use }) => ({
    ...use,
    offset: inFile(offset),
    link: link && { offset: inFile(link.offset), length: link.length },
  }));
}

function inDefinitions({ source, definitions }: MarkdownFile): NameUse[] {
  let from = 0;
  return [...definitions].flatMap(([label, written]) => {
    const [, before, url] = (!isFootnote(label) && DEFINITION.exec(written)) || [];
    if (!url || !isChoice({ type: 'link', at: 0, url, children: [] })) return [];
    // They are in the file's order.
    from = source.text.indexOf(written, from);
    return from < 0 ? [] : [target(url, from + before.length, { form: 'address' })];
  });
}

/** Call it within `withParser`. */
export function inFile(file: MarkdownFile, isVariable: IsVariable): NameUse[] {
  const passages = [file.lead, ...file.pages];
  return [...passages.flatMap((passage) => inPassage(passage, file, isVariable)), ...inDefinitions(file)];
}
