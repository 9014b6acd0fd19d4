// A page's parts as a gamebook sets them: every branch under its condition, and the logic as instructions.
import type { Expression } from '../../../runtime/expression.js';
import {
  type Conditional,
  type Element,
  type End,
  type Goto,
  isEffect,
  isProse,
  type Part,
} from '../../../story/parts.js';
import { closingWords } from '../../../story/settings.js';
import { type Page, pageOf } from '../../../story/story.js';
import { withLinesSet } from '../../../story/typeset.js';
import type { ProseRenderer } from '../../prose/html.js';
import { allOf, ledBranches } from './branches.js';
import { asSentences, changesIn, inBrackets } from './changes.js';
import { Exits } from './exits.js';
import { FOOTER_RULES } from './footer-place.js';
import { printedHtml } from './printed.js';
import type { Rulebook } from './rulebook.js';
import {
  alwaysStops,
  asWordEnding,
  choiceIn,
  cutAtConditions,
  effectsIn,
  hasRole,
  isBlock,
  isInstruction,
} from './shapes.js';
import { rule } from './wording.js';

const STARTS_WORD = /^[\p{L}\p{N}\p{Pi}<"]/u;

const leadHtml = (lead: string): string => `<span class="rule when">${lead}</span>`;
const placeOf = (part: Part): number => (part as Conditional).branches?.[0].at ?? (part as Element).at;

export class Passage {
  /** What stops the page for every reader. */
  stop?: End | Goto;
  /** A reader can come to a rule after a choice. */
  hasLateRule = false;
  private hasOffered = false;
  /** There, a `{goto}` is ignored on its own target. */
  private inFooter = false;
  readonly exits: Exits;
  /** How many conditions stand over what is being written. */
  private depth = 0;
  /** Nothing more of the branch in hand is ever read. */
  private isStopped = false;
  private hasText = false;
  /** What runs if the choice of the item in hand is taken. */
  private effects: readonly Part[] = [];

  constructor(
    private readonly book: Rulebook,
    private readonly page: Page,
    private readonly prose: ProseRenderer,
    /** False on a page that always stops, whose choices nobody can take. */
    private readonly offersChoices = true,
    private readonly footerRules: readonly Part[] = [],
  ) {
    this.exits = new Exits(book, page);
  }

  blocks(parts: readonly Part[]): string {
    return this.all(parts, true);
  }

  footer(blocks: readonly Part[]): string {
    this.inFooter = true;
    const each = blocks.map((block) => {
      this.hasText ||= this.book.footer.hasTextBefore(block);
      return this.blocks([block]);
    });
    this.inFooter = false;
    return each.join('');
  }

  private all(parts: readonly Part[], areBlocks: boolean): string {
    let html = '';
    let last = '';
    let wasInstruction = false;
    for (const part of withLinesSet(parts, this.book.story.settings)) {
      if (this.isStopped) break;
      const next = asWordEnding(part, last) ?? this.one(part, areBlocks);
      // An author need leave no space before a directive, since it shows nothing in other editions.
      const touches = isInstruction(part) ? last.trimEnd() === last : wasInstruction && STARTS_WORD.test(next);
      html = touches && !areBlocks ? this.book.wording.run(html, next) : html + next;
      if (!next) continue;
      last = next;
      wasInstruction = isInstruction(part);
    }
    return html;
  }

  private one(part: Part, asBlock: boolean): string {
    if (isProse(part) || part.kind === 'puzzle') return this.shown(this.prose.all([part]));
    const { story, wording } = this.book;
    const line = (html: string): string => (!html ? '' : asBlock ? `<p>${html}</p>\n` : html);
    if (isEffect(part)) {
      const changes = this.effects.includes(part) ? [] : changesIn(wording, this.page, [part]);
      return changes.length ? line(rule(inBrackets(wording, changes))) : '';
    }
    switch (part.kind) {
      case 'element':
        return this.element(part);
      case 'if': {
        const html = this.conditional(part, asBlock || isBlock(part));
        this.isStopped = alwaysStops(story, [part], this.inFooter ? this.page.id : undefined);
        return html;
      }
      case 'print':
        return this.shown(printedHtml(wording, this.page, this.prose, part));
      case 'set':
        this.hasLateRule ||= this.hasOffered;
        return line(rule(asSentences(wording, changesIn(wording, this.page, [part]))));
      case 'choice': {
        const label = this.all([part.label], false);
        this.hasOffered = this.offersChoices;
        return this.offersChoices ? this.exits.choice(part, label, this.effects) : label;
      }
      case 'include':
        return this.blocks(pageOf(story, part.target).body.content);
      case 'goto':
        return this.inFooter && part.target === this.page.id ? '' : line(this.stopAt(part));
      case 'end':
        return line(this.stopAt(part));
      case 'expect':
        return part === FOOTER_RULES ? this.footer(this.footerRules) : '';
    }
  }

  private shown(html: string): string {
    this.hasText ||= html.trim() !== '';
    return html;
  }

  private stopAt(part: End | Goto): string {
    const { story, style, wording } = this.book;
    this.isStopped = true;
    this.hasLateRule ||= this.hasOffered;
    if (!this.depth) this.stop = part;
    if (part.kind === 'goto') return this.exits.goto(part, this.hasText, this.depth > 0);
    if (!this.depth) return '';
    const name = part.name === undefined ? '' : `<i>${this.prose.text(part.name)}</i> — `;
    const words = this.prose.text(closingWords(story.settings.strings, part.ending));
    const again = style.closing.again ? ` <a href="${style.closing.again}">${wording.say('again')}</a>` : '';
    return wording.run(`<strong class="over">${name}${words}</strong>`, rule(wording.say('sheetStop'))) + again;
  }

  /** Writes what only some readers come to. */
  private within(parts: readonly Part[], write: () => string, isConditional: boolean): string {
    const { effects, hasText } = this;
    const own = choiceIn(parts) ? effectsIn(parts) : [];
    if (own.length) this.effects = [...effects, ...own].sort((a, b) => placeOf(a) - placeOf(b));
    this.depth += Number(isConditional);
    const html = write();
    this.effects = effects;
    if (!isConditional) return html;
    this.depth--;
    this.isStopped = false;
    this.hasText = hasText;
    return html;
  }

  private conditional({ branches }: Conditional, asBlock: boolean): string {
    const { hasOffered } = this;
    let anyOffers = hasOffered;
    let allHaveText = !branches.at(-1)?.test;
    const written = branches.map(({ test, content }) => {
      this.hasOffered = hasOffered;
      const write = (): string => {
        const html = this.all(content, asBlock);
        anyOffers ||= this.hasOffered;
        allHaveText &&= this.hasText || this.isStopped;
        return html;
      };
      return { test, html: this.within(content, write, true) };
    });
    this.hasOffered = anyOffers;
    this.hasText ||= allHaveText;
    const { wording } = this.book;
    const each = ledBranches(wording, this.page, written).map(({ lead, html }) => {
      if (!lead) return html;
      if (!asBlock)
        return `<span class="maybe">[${wording.run(leadHtml(lead), html.trim())}]</span>${/\s$/.test(html) ? ' ' : ''}`;
      const led = html.startsWith('<p>')
        ? `<p>${wording.run(leadHtml(lead), html.slice(3))}`
        : `<p>${leadHtml(lead)}</p>\n${html}`;
      return `<div class="branch">\n${led}</div>\n`;
    });
    return each.join(asBlock ? '' : ' ');
  }

  private element(element: Element): string {
    const { prose, book } = this;
    const { role, children } = element;
    if (role === 'ask') {
      const order = book.wording.say('sheetWrite', { name: book.wording.name(element.variable as string) });
      return this.shown(
        `<p>${book.wording.run(prose.text(element.title ?? ''), rule(book.wording.sentence(order)))}</p>\n`,
      );
    }
    if (role === 'menu' && !this.offersChoices) return '';
    const cut = role === 'paragraph' ? cutAtConditions(element) : [];
    if (cut.length) return this.blocks(cut);
    const { hasText } = this;
    const inner = hasRole(element, 'menu', 'list')
      ? children.map((child) => this.item(child, [], role === 'menu')).join('')
      : this.all(children, /^(quote|callout|reveal|footnote)$/.test(role));
    if (role === 'menu') this.hasText = hasText;
    return inner.trim() || role === 'cell' ? prose.wrap(element, role === 'paragraph' ? inner.trim() : inner) : '';
  }

  /** `tests` are the guards that hide it. They and those that lock it read as one condition. */
  private item(part: Part, tests: readonly Expression[], inMenu: boolean): string {
    if (this.isStopped) return '';
    const guard = typeof part === 'object' && part.kind === 'if' && part.branches.length === 1 && part.branches[0];
    if (guard && guard.test)
      return guard.content.map((each) => this.item(each, [...tests, guard.test as Expression], inMenu)).join('');
    const { wording } = this.book;
    const children = hasRole(part, 'item') ? part.children : [part];
    const choice = this.offersChoices
      ? choiceIn(children.filter((child) => !hasRole(child, 'list', 'menu')))
      : undefined;
    const test = allOf(choice?.needs ? [...tests, choice.needs] : tests);
    const inner = this.within(children, () => this.all(children, false), tests.length > 0);
    const [branch] = ledBranches(wording, this.page, [{ test, html: inner }]);
    if (!branch) return '';
    const notes = [choice?.answers && wording.say('ifAnswer'), choice?.needsPuzzle && wording.say('puzzleIfSolved')];
    const lead = wording.run(branch.lead, ...notes.map((words) => (words ? wording.say('sheetLead', { words }) : '')));
    const words = inner.trim();
    const html = wording.run(lead && leadHtml(lead), words);
    if (!inMenu) return hasRole(part, 'item') ? this.prose.wrap(part, html) : `<li>${html}</li>\n`;
    const isBare = words.startsWith('<a data-choice') && words.endsWith('</a>') && !words.includes('<a ', 1);
    return `<li${isBare ? '' : ' class="worded"'}>${html}</li>\n`;
  }
}
