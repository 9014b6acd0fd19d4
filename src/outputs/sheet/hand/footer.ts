// By hand, a footer's rules and choices stand under the pages, and what it only shows stands once, on the adventure sheet.
import { isBlank, isProse, type Part } from '../../../story/parts.js';
import { footerOf, type Page, type Story } from '../../../story/story.js';
import { pagesNeeding } from './footer-checks.js';
import { acts, childrenOf, hasRole, holds } from './shapes.js';

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

function ownWords(part: Part): string[] {
  if (typeof part === 'string') return wordsIn(part);
  return (part.kind === 'element' ? part.children : childrenOf(part)).flatMap(ownWords);
}

/** "Gold: {gold} · Luck: {luck}" says nothing that the sheet itself does not. */
function repeatsSheet(story: Story, part: Part): boolean {
  const named = [...story.variables, ...story.sets.values()];
  const known = new Set(named.flatMap(({ name, title = '' }) => wordsIn(`${name} ${title}`)));
  const isMore = (each: Exclude<Part, string>): boolean =>
    each.kind === 'print' ? !/^(variable|list)$/.test(each.value.kind) : each.kind !== 'element';
  return (
    hasRole(part, 'paragraph', 'rule') &&
    !holds(story, [part], isMore) &&
    ownWords(part).every((word) => known.has(word))
  );
}

/** Whether every reader is shown some text here, outside a menu. */
function isText(part: Part): boolean {
  if (typeof part === 'string') return !isBlank(part);
  if (part.kind === 'element') return part.fixed || (part.role !== 'menu' && part.children.some(isText));
  if (part.kind === 'if')
    return !part.branches.at(-1)?.test && part.branches.every(({ content }) => content.some(isText));
  return isProse(part) || /^(print|choice)$/.test(part.kind);
}

export class HandFooter {
  private readonly rules: readonly { readonly block: Part; readonly pages?: ReadonlySet<Page> }[];

  constructor(private readonly story: Story) {
    const acting = story.footer?.body.content.filter((block) => acts(story, block)) ?? [];
    this.rules = acting.map((block) => ({ block, pages: pagesNeeding(story, block) }));
  }

  under(page: Page): Part[] {
    if (!footerOf(this.story, page)) return [];
    return this.rules.filter(({ pages }) => pages?.has(page) ?? true).map(({ block }) => block);
  }

  /** Whether the footer has surely shown text by the time it comes to this block, though by hand that is elsewhere. */
  hasTextBefore(block: Part): boolean {
    const blocks = this.story.footer?.body.content ?? [];
    return blocks.slice(0, blocks.indexOf(block)).some(isText);
  }

  onSheet(): Part[] {
    const { story } = this;
    return story.footer?.body.content.filter((block) => !acts(story, block) && !repeatsSheet(story, block)) ?? [];
  }
}
