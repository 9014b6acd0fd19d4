// The whole map for other tools. Nodes are named by number, so a story's text appears only in quoted labels.
import type { LinkKind, PageLinks } from '../../../analysis/page-links.js';
import type { Page } from '../../../story/story.js';
import { type Mark, MARKS } from '../marks.js';
import { shorten, titleOf } from '../references.js';
import type { Subject } from '../subject.js';
import { markOf } from './flow.js';

interface Notation {
  readonly node: (name: string, label: string, mark: Mark) => string;
  /** What stands between an edge's two nodes, and after them. */
  readonly edges: Record<LinkKind, readonly [string, string]>;
}

function statements(subject: Subject, { first, edges, kinds }: PageLinks, notation: Notation): string {
  const pages = subject.graph.story.pages;
  const names = pages.map(({ index }: Page) => `p${index + 1}`);
  const [nodes, links] = [[] as string[], [] as string[]];
  for (const page of pages) {
    if (page.role === 'snippet') continue;
    const [mark, name] = [markOf(subject, page), names[page.index]];
    const label = mark === 'page' ? titleOf(page) : `${titleOf(page)} (${MARKS[mark].name.toLowerCase()})`;
    nodes.push(notation.node(name, label, mark));
    let text = '';
    for (let edge = first[page.index]; edge < first[page.index + 1]; edge++) {
      const around = notation.edges[kinds[edge]];
      text += name + around[0] + names[edges[edge]] + around[1];
    }
    links.push(text);
  }
  return nodes.join('') + links.join('');
}

const DOT_NODES: Record<Mark, string> = {
  start: ', penwidth=3',
  page: '',
  win: ', shape=ellipse, peripheries=2',
  lose: ', shape=ellipse',
  neutral: ', shape=ellipse',
  hopeless: '',
  trap: ', shape=octagon',
  unfinished: ', style=dotted',
  unreachable: ', style=dashed',
};

/** Graphviz reads both backslashes and HTML entities in a label. */
const dotString = (text: string): string =>
  `"${text.replace(/["\\&]/g, (each) => (each === '&' ? '&amp;' : `\\${each}`))}"`;

export function dotText(subject: Subject, links: PageLinks): string {
  const body = statements(subject, links, {
    node: (name, label, mark) => `${name} [label=${dotString(label)}${DOT_NODES[mark]}]\n`,
    edges: {
      open: [' -> ', '\n'],
      route: [' -> ', ' [penwidth=3]\n'],
      trap: [' -> ', ' [label="trap"]\n'],
      closed: [' -> ', ' [style=dashed]\n'],
    },
  });
  return `digraph ${dotString(shorten(subject.report.title))} {\nnode [shape=box]\n${body}}\n`;
}

const MERMAID_SHAPES: Partial<Record<Mark, readonly [string, string]>> = {
  start: ['>', ']'],
  win: ['([', '])'],
  lose: ['([', '])'],
  neutral: ['([', '])'],
  trap: ['{{', '}}'],
};

/** Mermaid reads HTML, Markdown and its own commands inside a label, so nearly all ASCII punctuation is coded. */
const mermaidString = (text: string): string =>
  `"${text.replace(/[^ (),.?!'\-\da-z\u0080-\uffff]/gi, (each) => `#${each.charCodeAt(0)};`)}"`;

export function mermaidText(subject: Subject, links: PageLinks): string {
  return `flowchart TD\n${statements(subject, links, {
    node(name, label, mark) {
      const shape = MERMAID_SHAPES[mark] ?? '[]';
      return `${name}${shape[0]}${mermaidString(label)}${shape[1]}\n`;
    },
    edges: { open: [' --> ', '\n'], route: [' ==> ', '\n'], trap: [' -->|trap| ', '\n'], closed: [' -.-> ', '\n'] },
  })}`;
}
