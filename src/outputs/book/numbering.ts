import type { Variant } from '../../story/paging.js';
import { Random } from '../../runtime/random.js';
import type { Edition } from '../publication.js';

/** Printed books and their errata rely on the numbers, so this never changes. */
const SEED = 47;

/** The first page first and the rest shuffled, so that what lies beside a section gives nothing away. */
function shuffledVariants({ paging }: Edition): Variant[] {
  const variants = paging.reachable();
  const random = new Random(SEED);
  for (let i = variants.length - 1; i > 1; i--) {
    const other = 1 + random.below(i);
    [variants[i], variants[other]] = [variants[other], variants[i]];
  }
  return variants;
}

/** The sections of a book. A numbered story keeps every page, or its numbers would have gaps. */
export function bookOrder(edition: Edition): Variant[] {
  const { traits, pages } = edition.story;
  return traits.showsNumbers ? pages.flatMap((page) => edition.paging.variantsOf(page)) : shuffledVariants(edition);
}

/** Gives each of these variants its number, from 1. */
export function numbersOf(variants: readonly Variant[]): (variant: Variant) => number {
  const numbers = new Map(variants.map((variant, i) => [variant, i + 1]));
  return (variant) => numbers.get(variant) as number;
}
