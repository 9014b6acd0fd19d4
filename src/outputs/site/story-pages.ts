import { puzzleOf } from '../../puzzles/puzzle.js';
import type { Showing, Variant } from '../../story/paging.js';
import type { Page } from '../../story/story.js';
import { unfold, type Unfolded } from '../../story/unfold.js';
import { hrefTo } from '../file-names.js';
import { choiceHtml } from '../prose/choice.js';
import { imageTag, ProseRenderer } from '../prose/html.js';
import { mayBeSplit, splitMenus } from '../prose/long-menus.js';
import { type EndingNumbers, numberEndings, pageHtml, shownTitle } from '../prose/page.js';
import type { Edition, OutputFile } from '../publication.js';
import { renderer } from '../templates.js';
import { type Frame, frameOf, styleLink } from './document.js';
import { assetHref, type Home, homeOf } from './home.js';
import { pageFile } from './paths.js';
import { livePuzzle, puzzleMark } from './puzzle.js';

/** Makes an edition's pages in any order. Files are mostly asked for page by page, so it remembers only the last. */
class PageMaker {
  private readonly home: Home;
  private readonly frame: Frame;
  private readonly endings: EndingNumbers;
  private readonly body = renderer('site/page');
  private last?: { showing: Showing; parts: Unfolded[]; prose: ProseRenderer };

  constructor(private readonly edition: Edition) {
    this.home = homeOf(edition);
    this.endings = numberEndings(edition.paging.endings);
    this.frame = frameOf(this.home, styleLink(this.home, '../'));
  }

  countParts(variant: Variant): number {
    return mayBeSplit(this.edition.story, variant.page) ? this.turnTo(variant).parts.length : 1;
  }

  html(variant: Variant, part: number): string {
    const { story, paging } = this.edition;
    const { showing, parts, prose } = this.turnTo(variant);
    const { scene } = showing;
    const inside = pageHtml(story, scene, prose, {
      part: parts[part - 1],
      again: this.href(paging.start),
      endings: this.endings,
      next: part < parts.length ? this.href(variant, part + 1) : undefined,
    });
    const title = shownTitle(story, scene.page);
    const whole = story.settings.title;
    const facts = { story: whole, titled: title, id: scene.page.id, ending: scene.ending, continued: part > 1, inside };
    const href = this.home.url && `pages/${this.href(variant, part)}`;
    return this.frame(title ? `${title} · ${whole}` : whole, this.body(facts), href);
  }

  private href(variant: Variant, part?: number): string {
    return hrefTo(pageFile(this.edition.story, variant, part));
  }

  private turnTo(variant: Variant): NonNullable<PageMaker['last']> {
    const { last } = this;
    if (last?.showing.variant === variant) return last;
    const { story, paging } = this.edition;
    const prose = last?.showing.variant.page === variant.page ? last.prose : this.newRenderer();
    // A huge menu must be let go before the next one is made.
    this.last = undefined;
    const showing = paging.show(variant);
    const whole = unfold(story, showing.scene);
    const parts = mayBeSplit(story, variant.page) ? splitMenus(whole) : [whole];
    return (this.last = { showing, parts, prose });
  }

  private newRenderer(): ProseRenderer {
    const { story } = this.edition;
    return new ProseRenderer(story.settings, {
      choice: ({ number }, label) => {
        const { targets, scene } = this.last?.showing as Showing;
        const target = targets[number - 1];
        const mark = puzzleMark(scene.offers[number - 1]);
        return choiceHtml(number, label, target && this.href(target), story.settings.strings, mark);
      },
      image: (image) => imageTag(image, `../${assetHref(this.home, image.path)}`),
      puzzle: (part) => livePuzzle(puzzleOf(part), story),
    });
  }
}

const makers = new WeakMap<Edition, PageMaker>();

/** The files of one page: each of its variants, in as many parts as its menu needs. */
export function storyPageFiles(edition: Edition, page: Page): OutputFile[] {
  const { story, paging } = edition;
  const maker = makers.get(edition) ?? new PageMaker(edition);
  makers.set(edition, maker);
  const files: OutputFile[] = [];
  for (const variant of paging.variantsOf(page)) {
    for (let part = 1, parts = maker.countParts(variant); part <= parts; part++)
      files.push({ path: `pages/${pageFile(story, variant, part)}`, content: () => maker.html(variant, part) });
  }
  return files;
}
