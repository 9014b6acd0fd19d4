/** The part of an mdast node that a story needs. References are resolved, and `at` is the offset in the page. */
export interface Node {
  /** An mdast type, or `directive`, `wikiLink` or `spacedLink`, whose `value` is their whole source. */
  type: string;
  at: number;
  children?: Node[];
  value?: string;
  url?: string;
  title?: string;
  alt?: string;
  depth?: number;
  /** Of a numbered list. */
  start?: number;
  align?: ('left' | 'right' | 'center' | null)[];
}

/** Text has no place of its own. */
export const textNode = (value: string): Node => ({ type: 'text', at: 0, value });

export function wordsIn({ value, alt, children, type }: Node): string {
  return type === 'break' ? ' ' : (value ?? alt ?? children?.map(wordsIn).join('') ?? '');
}
