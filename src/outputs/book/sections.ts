import { puzzleOf } from '../../puzzles/puzzle.js';
import type { Showing, Variant } from '../../story/paging.js';
import type { Image } from '../../story/parts.js';
import { unfold, type Unfolded } from '../../story/unfold.js';
import { attribute, ProseRenderer } from '../prose/html.js';
import { mayBeSplit, splitMenus } from '../prose/long-menus.js';
import { type EndingNumbers, numberEndings, pageHtml, type PageOptions } from '../prose/page.js';
import { renderPuzzle } from '../prose/puzzle.js';
import type { Edition } from '../publication.js';

/** What differs from one kind of book to another. */
interface BookStyle {
  /** `label` is HTML. A locked choice has no target. */
  readonly choice: (number: number, label: string, target: Variant | undefined) => string;
  readonly image: (image: Image) => string;
  readonly puzzle?: (html: string) => string;
}

/** Writes variants, each in as many parts as its menu needs. Parts count from 1. */
export class Sections {
  private readonly prose: ProseRenderer;
  private readonly endings: EndingNumbers;
  private current?: Showing & { readonly parts: readonly Unfolded[] };

  constructor(
    private readonly edition: Edition,
    { choice, image, puzzle = (html) => html }: BookStyle,
  ) {
    this.endings = numberEndings(edition.paging.endings);
    this.prose = new ProseRenderer(edition.story.settings, {
      choice: ({ number }, label) => choice(number, label, this.current?.targets[number - 1]),
      image,
      puzzle: (part) => puzzle(renderPuzzle(puzzleOf(part), edition.story.settings.strings)),
    });
  }

  blurb(): string {
    return this.prose.all(this.edition.story.blurb);
  }

  parts(variant: Variant): number {
    return mayBeSplit(this.edition.story, variant.page) ? this.show(variant).parts.length : 1;
  }

  /** The attributes of the element that holds it. */
  hooks(variant: Variant): string {
    return attribute('data-page', variant.page.id) + attribute('data-ending', this.show(variant).scene.ending);
  }

  html(variant: Variant, part: number, options: PageOptions): string {
    const { scene, parts } = this.show(variant);
    return pageHtml(this.edition.story, scene, this.prose, {
      ...options,
      endings: this.endings,
      part: parts[part - 1],
    });
  }

  private show(variant: Variant): NonNullable<Sections['current']> {
    if (this.current?.variant !== variant) {
      const showing = this.edition.paging.show(variant);
      this.current = { ...showing, parts: splitMenus(unfold(this.edition.story, showing.scene)) };
    }
    return this.current;
  }
}
