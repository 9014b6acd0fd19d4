import { Random } from '../../runtime/random.js';
import type { Paging, Variant } from '../../story/paging.js';
import { type Edition, isCompiled } from '../publication.js';
import { linkedPages } from '../../story/links.js';

/** Printed books and their errata rely on the numbers, so this never changes. */
const SEED = 47;

/** Shuffles all but the first `kept`, in place. */
export function shuffle<Item>(items: Item[], random: Random, kept = 0): Item[] {
  for (let i = items.length - 1; i > kept; i--) {
    const other = kept + random.below(i + 1 - kept);
    [items[i], items[other]] = [items[other], items[i]];
  }
  return items;
}

/** What a book holds, nearest to the start first: the variants that a reader can meet, or each page of a sheet story. */
export function bookVariants(edition: Edition<Paging>): Variant[] {
  if (isCompiled(edition)) return edition.paging.reachable();
  const { story, paging } = edition;
  return [...new Set([...linkedPages(story), ...story.pages])].flatMap((page) => paging.variantsOf(page));
}

/**
 * The first page first and the rest shuffled, so that what lies beside a section gives nothing away. A numbered story
 * keeps every page, or its numbers would have gaps.
 */
export function bookOrder(edition: Edition<Paging>): Variant[] {
  const { traits, pages } = edition.story;
  return traits.showsNumbers
    ? pages.flatMap((page) => edition.paging.variantsOf(page))
    : shuffle(bookVariants(edition), new Random(SEED), 1);
}

/** Gives each of these variants its number, from 1. */
export function numbersOf(variants: readonly Variant[]): (variant: Variant) => number {
  const numbers = new Map(variants.map((variant, i) => [variant, i + 1]));
  return (variant) => numbers.get(variant) as number;
}
