// The ways out of a page, as a reader follows them by hand.
import { BACK } from '../../../runtime/program.js';
import type { ChoiceStep } from '../../../runtime/steps.js';
import type { Choice, Goto, Part } from '../../../story/parts.js';
import { type Page, pageOf } from '../../../story/story.js';
import { shownTitle } from '../../prose/page.js';
import { asSentences, type Change, changesIn, inBrackets, tick } from './changes.js';
import type { Rulebook } from './rulebook.js';
import type { Way } from './ways.js';
import { rule, textHtml } from './wording.js';

/** What a reader writes down to find a page again. Two pages may share a title, but never a number. */
function noteFor({ story, style, ways }: Rulebook, page: Page): string {
  if (style.paper) return `${style.paper.numberOf(page)}`;
  const title = shownTitle(story, page);
  return textHtml(title && !ways.isShared(page.title) ? title : `${title ?? ''} ${page.index + 1}`.trim());
}

export function wayHtml(book: Rulebook, { page, text }: Way): string {
  const { style } = book;
  const words = text === undefined ? noteFor(book, page) : textHtml(text);
  const turn = text !== undefined && style.paper ? ` ${style.paper.turnTo(page)}` : '';
  return `<a href="${style.href(page)}">${words}${turn}</a>`;
}

export class Exits {
  /** The page itself says to tick its box, so its choices need not. */
  ticksItself = false;
  private hasTicked = false;
  private count = 0;

  constructor(
    private readonly book: Rulebook,
    private readonly page: Page,
  ) {}

  /** `label` is HTML, and `effects` are the parts that run when it is taken. */
  choice(choice: Choice, label: string, effects: readonly Part[]): string {
    const { story, style, wording } = this.book;
    const number = ++this.count;
    const changes = [...changesIn(wording, this.page, effects), ...this.onLeaving(choice, true)];
    const words = label.trim() ? label : wording.say('choice', { number });
    const whole = changes.length ? wording.run(words, rule(inBrackets(wording, changes))) : words;
    if (choice.via !== undefined) return `<span class="roaming">${whole}${this.ways(choice.via)}</span>`;
    const target = pageOf(story, choice.target);
    const inner = style.paper ? `<span>${whole}</span> ${style.paper.turnTo(target)}` : whole;
    return `<a data-choice="${number}" href="${style.href(target)}" class="unnumbered">${inner}</a>`;
  }

  /** A page that has shown nothing by now is no way back. One that `cutsShort` has more below it, for other readers. */
  goto(goto: Goto, hasShownText: boolean, cutsShort: boolean): string {
    const { story, style, wording } = this.book;
    const changes = asSentences(wording, this.onLeaving(goto, hasShownText));
    const before = wording.run(changes && rule(changes), cutsShort ? rule(wording.say('sheetStop')) : '');
    if (goto.via !== undefined) return before + this.ways(goto.via);
    const target = pageOf(story, goto.target);
    const words = style.paper
      ? wording.sentence(wording.say('turnTo', { section: `<b>${style.paper.numberOf(target)}</b>` }))
      : wording.say(cutsShort ? 'sheetGoInstead' : 'continue');
    return wording.run(before, `<a class="goto" href="${style.href(target)}">${words}</a>`);
  }

  /** The page's own instruction to tick its box. */
  tickHere(): string {
    this.hasTicked = true;
    return rule(asSentences(this.book.wording, this.ticks()));
  }

  private ticks(): Change[] {
    const { visited, visits } = this.page;
    const { wording } = this.book;
    const boxes = [visited, visits].filter((name) => name !== undefined);
    return boxes.map((name) => tick(wording.name(name), wording.isTally(name) ? 'sheetTally' : 'sheetTick'));
  }

  /** A visit counts when the reader leaves, so each way out says so. One that depends on the game says where to look. */
  private onLeaving(choice: ChoiceStep, canBeWayBack: boolean): Change[] {
    const { page, book } = this;
    const { wording, ways } = book;
    const { via } = choice;
    const changes = (choice.kind === 'goto' ? this.hasTicked : this.ticksItself) ? [] : this.ticks();
    const notes = canBeWayBack && ways.mustNote(page, choice);
    if (notes) {
      const values = { name: wording.name(BACK), value: noteFor(book, page) };
      changes.push({ key: via === BACK ? 'sheetSwap' : 'sheetNote', values });
    }
    if (via !== undefined && !(notes && via === BACK))
      changes.push({ key: 'sheetGoTo', values: { name: wording.name(via) } });
    return changes;
  }

  /** The pages that a link which goes by this variable may lead to. */
  private ways(via: string): string {
    const { page, book } = this;
    const { wording, ways, style } = book;
    // On paper the way back is a section's number, and needs no list.
    if (via === BACK && style.paper) return '';
    const links = ways.listed(page, via)?.map((way) => wayHtml(book, way)) ?? [
      `<a href="${style.sheet}">${wording.say('sheet')}</a>`,
    ];
    return ` <span class="ways">${links.join(' · ')}</span>`;
  }
}
