// What a reader sees, as markup that is both HTML and XHTML. The site and every export share it.
import type { Settings } from '../../story/settings.js';
import { domainToASCII } from 'node:url';
import type { Element, Image, PuzzlePart, Role } from '../../story/parts.js';
import type { Shown, ShownChoice } from '../../story/unfold.js';
import { escapeAttribute, escapeText } from '../escape.js';
import { verbatimHtml } from './verbatim.js';

/** What differs from one output to another. */
interface ProseStyle {
  /** `label` is HTML. */
  choice(choice: ShownChoice, label: string): string;
  image(image: Image): string;
  puzzle(part: PuzzlePart): string;
}

const TAGS: Partial<Record<Role, string>> = { emphasis: 'em', strong: 'strong', struck: 'del', code: 'code' };

export const attribute = (name: string, value?: string | number): string =>
  value === undefined ? '' : ` ${name}="${escapeAttribute(String(value))}"`;

export const imageTag = ({ alt, title }: Image, src: string): string =>
  `<img${attribute('src', src)}${attribute('alt', alt)}${attribute('title', title)}/>`;

/** Percent-encodes what cannot stand in an address, and keeps what is encoded already. */
const address = (href: string): string =>
  href
    .replace(/^(https?:\/\/)([^/?#@:]+)/i, (_, scheme: string, host: string) => scheme + (domainToASCII(host) || host))
    .replace(/#.*/s, (fragment) => `#${fragment.slice(1).replaceAll('#', '%23')}`)
    .replace(/[^\w\-.~:/?#@!$&'()*+,;=%]+|%(?![\da-f]{2})/gi, (run) =>
      Buffer.from(run).toString('hex').toUpperCase().replace(/../g, '%$&'),
    );

/** Whether it shows anything outside a choice. */
function hasOwnWords(shown: Shown): boolean {
  if (typeof shown === 'string') return shown.trim() !== '';
  return shown.kind === 'element' ? shown.children.some(hasOwnWords) : shown.kind !== 'choice';
}

/** Prose without logic is rendered once, however many variants of its page follow one another. */
export class ProseRenderer {
  private readonly made = new Map<Shown, string>();

  constructor(
    readonly settings: Settings,
    private readonly style: ProseStyle,
  ) {}

  all(shown: readonly Shown[]): string {
    let html = '';
    for (const each of shown) html += this.one(each);
    return html;
  }

  private one(shown: Shown): string {
    if (typeof shown === 'string') return escapeText(shown);
    if (shown.kind === 'choice') return this.style.choice(shown, this.one(shown.label));
    if (shown.kind === 'image') return this.style.image(shown);
    if (shown.kind === 'puzzle') return this.style.puzzle(shown);
    if (shown.kind === 'element' && !shown.fixed) return this.element(shown);
    let html = this.made.get(shown);
    if (html === undefined) {
      html =
        shown.kind === 'element'
          ? this.element(shown)
          : shown.formatted
            ? this.all(shown.formatted)
            : verbatimHtml(shown.text);
      this.made.set(shown, html);
    }
    return html;
  }

  private element(element: Element<Shown>): string {
    const { role, children } = element;
    if (role === 'menu')
      return `<ul class="choices">\n${children.map((child) => this.menuItem(child)).join('')}</ul>\n`;
    if (role === 'table') {
      const body = children.length > 1 ? `<tbody>\n${this.all(children.slice(1))}</tbody>` : '';
      return `<div class="table" tabindex="0"><table><thead>\n${this.one(children[0])}</thead>${body}</table></div>\n`;
    }
    const inner = this.all(children);
    switch (role) {
      case 'paragraph':
        return `<p>${inner}</p>\n`;
      case 'heading': {
        // The page's own title is the h1, and is written as "##".
        const level = Math.max(2, (element.level ?? 3) - 1);
        return `<h${level}>${inner}</h${level}>\n`;
      }
      case 'quote':
        return `<blockquote>\n${inner}</blockquote>\n`;
      case 'list':
        return element.start === undefined
          ? `<ul>\n${inner}</ul>\n`
          : `<ol${attribute('start', element.start === 1 ? undefined : element.start)}>\n${inner}</ol>\n`;
      case 'item':
        return `<li>${inner}</li>\n`;
      case 'row':
        return `<tr>${inner}</tr>\n`;
      case 'cell': {
        const align = attribute('class', element.align);
        return element.header && inner ? `<th scope="col"${align}>${inner}</th>` : `<td${align}>${inner}</td>`;
      }
      case 'codeBlock':
        return `<pre tabindex="0" dir="ltr"><code>${inner}</code></pre>\n`;
      case 'break':
        return '<br/>';
      case 'rule':
        return '<hr/>\n';
      case 'link':
        return `<a${attribute('href', address(element.href ?? ''))}${attribute('title', element.title)}>${inner}</a>`;
      default:
        return TAGS[role] ? `<${TAGS[role]}>${inner}</${TAGS[role]}>` : inner;
    }
  }

  private menuItem(shown: Shown): string {
    const isItem = typeof shown !== 'string' && shown.kind === 'element' && shown.role === 'item';
    if (!isItem) return `<li>${this.one(shown)}</li>\n`;
    return `<li${hasOwnWords(shown) ? ' class="worded"' : ''}>${this.all(shown.children)}</li>\n`;
  }
}
