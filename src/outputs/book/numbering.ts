import type { StoryGraph, Variant } from '../../engine/exhaustive/story-graph.js';
import { Random } from '../../runtime/random.js';

/** Printed books and their errata rely on the numbers, so this never changes. */
const SEED = 47;

/**
 * The variants that a reader can reach, nearest to the start first. Only the shape of the story decides the order,
 * so it outlasts new wording, new headings and pages that move to other files.
 */
export function reachableVariants(graph: StoryGraph): Variant[] {
  const variants = new Set<Variant>();
  for (let state = 0; state < graph.expansion.page.length; state++) variants.add(graph.variantAt(state));
  return [...variants];
}

/** The first page first and the rest shuffled, so that what lies beside a section gives nothing away. */
function shuffledVariants(graph: StoryGraph): Variant[] {
  const variants = reachableVariants(graph);
  const random = new Random(SEED);
  for (let i = variants.length - 1; i > 1; i--) {
    const other = 1 + random.below(i);
    [variants[i], variants[other]] = [variants[other], variants[i]];
  }
  return variants;
}

/** The sections of a book. A numbered story keeps every page, or its numbers would have gaps. */
export function bookOrder(graph: StoryGraph): Variant[] {
  const { traits, pages } = graph.story;
  return traits.showsNumbers ? pages.flatMap((page) => graph.variantsOf(page)) : shuffledVariants(graph);
}

/** Gives each of these variants its number, from 1. */
export function numbersOf(variants: readonly Variant[]): (variant: Variant) => number {
  const numbers = new Map(variants.map((variant, i) => [variant, i + 1]));
  return (variant) => numbers.get(variant) as number;
}
