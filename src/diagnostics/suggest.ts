import { distance } from 'fastest-levenshtein';

/** Comparisons to spend on thorough searches. After that only one-letter slips are found, from an index. */
const THOROUGH = 500_000;
const LONGEST = 80;

function withOneLetterLess(word: string): string[] {
  return [word, ...Array.from({ length: word.length }, (_, i) => word.slice(0, i) + word.slice(i + 1))];
}

const letters = (word: string): string => [...word].sort().join('');

/** Makes a function that finds the name nearest to a misspelt one, and stays quick for thousands of both. */
export function suggester(names: Iterable<string>): (wrong: string) => string | undefined {
  const known = new Map<string, string>();
  for (const name of names) if (name.length <= LONGEST) known.set(name.toLowerCase(), name);
  let budget = THOROUGH;
  let index: Map<string, string> | undefined;

  function search(wrong: string): string | undefined {
    let best: string | undefined;
    let least = Math.max(1, Math.floor(wrong.length / 3)) + 1;
    for (const [lower, name] of known) {
      let gap = Math.min(distance(wrong, lower), lower.startsWith('the-') ? distance(wrong, lower.slice(4)) : Infinity);
      if (gap === 2 && letters(wrong) === letters(lower)) gap = 1;
      // "vault" for "the-vault" is near, however many letters it lacks.
      if (gap >= least && !best && wrong.length > 3 && lower.includes(wrong)) best = name;
      if (gap < least && gap < Math.max(wrong.length, lower.length)) [best, least] = [name, gap];
    }
    return best;
  }

  function lookUp(wrong: string): string | undefined {
    index ??= new Map([...known].flatMap(([lower, name]) => withOneLetterLess(lower).map((key) => [key, name])));
    return withOneLetterLess(wrong)
      .map((key) => index?.get(key))
      .find(Boolean);
  }

  return (wrong) => {
    if (wrong.length > LONGEST) return undefined;
    budget -= known.size;
    return (budget >= 0 ? search : lookUp)(wrong.toLowerCase());
  };
}

/** The sentence that ends a message: the suggestion if there is one, else the general advice. */
export function didYouMean(nearest: string | undefined, otherwise: string): string {
  return nearest === undefined ? otherwise : `Did you mean "${nearest}"?`;
}
