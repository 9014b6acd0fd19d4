// One arrival at a page, run by the interpreter that `play` and the analysis use.
import { fairDice, loadedDice, type Roll } from '../../../runtime/dice.js';
import { pageOf, type ProgramPage, rulesOf } from '../../../runtime/program.js';
import { freshSeed, Random } from '../../../runtime/random.js';
import { runPage, takeChoice } from '../../../runtime/run.js';
import { Values } from '../../../runtime/values.js';
import { makeBody } from '../../../story/body.js';
import type { Part } from '../../../story/parts.js';
import type { Offer, Scene, Story } from '../../../story/story.js';
import type { Bookmark } from '../fragment.js';
import type { Markup, PageProgram, StoryProgram } from '../program.js';

export type Onward = Bookmark & { readonly page: string };

/** Which of its arguments `either` picked is nothing that a reader could check. */
const numbersIn = (rolls: readonly Roll[]): number[] =>
  rolls.flatMap(({ draw, result }) => (draw.kind === 'either' ? [] : result));

const runnable = (page: PageProgram): ProgramPage => ({
  ...page,
  firstPiece: 0,
  body: makeBody(page.content, { choices: [], size: 0 }),
});

/** Unfolding copies an element's `at` but not its tags, so `at` is made their place in a list, from 1. */
function listTags(parts: readonly Part[], tags: (readonly string[])[]): void {
  for (const part of parts) {
    if (typeof part === 'string') continue;
    if (part.kind === 'choice') listTags([part.label], tags);
    if (part.kind === 'if') for (const { content } of part.branches) listTags(content, tags);
    if (part.kind !== 'element') continue;
    Object.assign(part, { at: tags.push((part as Markup).tags ?? []) });
    listTags(part.children, tags);
  }
}

export class Game {
  /** As much of a story as running and unfolding this page need. */
  readonly story: Story;
  readonly scene: Scene;
  /** What the dice showed, on the way here and on the page. */
  readonly rolled: readonly number[];
  readonly tags: (readonly string[])[] = [];
  private readonly values: Values;

  constructor(shared: StoryProgram, page: PageProgram, { values, luck = 0, rolls = [], rolled = [] }: Bookmark) {
    const pages = [...shared.pages.filter(({ id }) => id !== page.id), page];
    for (const { content } of pages) listTags(content, this.tags);
    this.story = rulesOf({ ...shared, pages: pages.map(runnable) }) as Story;
    this.values = new Values(this.story, values);
    this.values.flavour = fairDice(new Random(luck));
    this.values.dice = loadedDice(rolls, this.values.flavour);
    this.scene = runPage(this.story, pageOf(this.story, page.id), this.values);
    this.rolled = [...rolled, ...numbersIn(this.values.rolls)];
  }

  /** Gives a variable what the reader typed. */
  answer(name: string, text: string): void {
    this.values.assign(name, text);
  }

  /** Where a choice leads, with new luck at every call. Undefined if it is locked, or cannot be worked out. */
  leave(offer: Offer): Onward | undefined {
    if (!offer.open) return undefined;
    const values = new Values(this.story, this.values.current);
    values.dice = fairDice(new Random(freshSeed()));
    const page = takeChoice(this.story, this.scene, offer, values);
    const rolled = [...(this.scene.isSilent ? this.rolled : []), ...numbersIn(values.rolls)];
    return page && typeof page === 'string' ? { page, values: values.current, luck: freshSeed(), rolled } : undefined;
  }
}
