// The ways out of a page, as a reader follows them by hand.
import { BACK } from '../../../runtime/program.js';
import type { ChoiceStep } from '../../../runtime/steps.js';
import type { Choice, Goto, Part } from '../../../story/parts.js';
import { type Page, pageOf } from '../../../story/story.js';
import { shownTitle } from '../../prose/page.js';
import { asSentences, type Change, changesIn, inBrackets } from './changes.js';
import type { Rulebook } from './rulebook.js';
import type { Way } from './ways.js';
import { rule, textHtml } from './wording.js';

/** What a reader writes down to find a page again. Two pages may share a title, but never a number. */
function noteFor({ story, style }: Rulebook, page: Page): string {
  if (style.paper) return `${style.paper.numberOf(page)}`;
  const title = shownTitle(story, page);
  return title && !/-\d+$/.test(page.id) ? textHtml(title) : textHtml(`${title ?? ''} ${page.index + 1}`.trim());
}

export function wayHtml(book: Rulebook, { page, text }: Way): string {
  const { style } = book;
  const words = text === undefined ? noteFor(book, page) : textHtml(text);
  const turn = text !== undefined && style.paper ? ` ${style.paper.turnTo(page)}` : '';
  return `<a href="${style.href(page)}">${words}${turn}</a>`;
}

export class Exits {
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
    const whole = changes.length ? `${words} ${rule(inBrackets(wording, changes))}` : words;
    if (choice.via !== undefined) return `<span class="roaming">${whole} ${this.roaming(choice, choice.via)}</span>`;
    const target = pageOf(story, choice.target);
    const inner = style.paper ? `<span>${whole}</span> ${style.paper.turnTo(target)}` : whole;
    return `<a data-choice="${number}" href="${style.href(target)}">${inner}</a>`;
  }

  /** A page that has shown nothing by now is no way back. */
  goto(goto: Goto, hasShownText: boolean): string {
    const { story, style, wording } = this.book;
    const changes = asSentences(wording, this.onLeaving(goto, hasShownText));
    const before = changes && `${rule(changes)} `;
    if (goto.via !== undefined) return before + this.roaming(goto, goto.via);
    const target = pageOf(story, goto.target);
    const words = style.paper
      ? wording.sentence(wording.say('turnTo', { section: `<b>${style.paper.numberOf(target)}</b>` }))
      : wording.say('continue');
    return `${before}<a class="goto" href="${style.href(target)}">${words}</a>`;
  }

  /** A visit counts when the reader leaves, so each way out says so. */
  private onLeaving(choice: ChoiceStep, canBeWayBack: boolean): Change[] {
    const { page, book } = this;
    const { wording, ways } = book;
    const changes: Change[] = [];
    if (page.visited) changes.push(wording.say('sheetTick', { name: wording.name(page.visited) }));
    if (page.visits) changes.push(wording.say('sheetTally', { name: wording.name(page.visits) }));
    if (canBeWayBack && choice.via !== BACK && ways.mustNote(page, choice))
      changes.push(wording.say('sheetSet', { name: wording.name(BACK), value: noteFor(book, page) }));
    return changes;
  }

  private roaming(choice: ChoiceStep, via: string): string {
    const { page, book } = this;
    const { wording, ways, style } = book;
    const name = wording.name(via);
    const swaps = via === BACK && ways.mustNote(page, choice);
    const order = swaps
      ? wording.say('sheetSwap', { name, value: noteFor(book, page) })
      : wording.say('sheetGoTo', { name });
    // On paper the way back is a section's number, and needs no list.
    if (via === BACK && style.paper) return rule(wording.sentence(order));
    const links = ways.listed(page, via)?.map((way) => wayHtml(book, way)) ?? [
      `<a href="${style.sheet}">${wording.say('sheet')}</a>`,
    ];
    return `${rule(wording.sentence(order))} <span class="ways">${links.join(' · ')}</span>`;
  }
}
