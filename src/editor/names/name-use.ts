/** Where in a file, from `offset`, and how long. */
interface Stretch {
  readonly offset: number;
  readonly length: number;
}

/** A place where a file names something. What that is can be told only from the whole story. */
export interface NameUse extends Stretch {
  /** `text` is in quotes in a directive, or a variable's starting value: an item, a page for a link, or only words. */
  readonly kind: 'page' | 'variable' | 'text';
  /** As it is looked up. */
  readonly name: string;
  /** The link that it is part of, anywhere on which a cursor means it. */
  readonly link?: Stretch;
  /** How a page is named: in a link's address, in words, or by its heading's title or `{#id}`. A reference has no name here. */
  readonly form?: 'address' | 'words' | 'title' | 'id' | 'reference';
  /** For a text, the variable that it is given to or tested against. */
  readonly owner?: string;
  /** For the right side of `[[a|b]]`: it names a page only if this, the left side, does not. */
  readonly unless?: string;
  readonly isDeclaration?: boolean;
  /** For a variable: a link goes by it. */
  readonly isVia?: boolean;
}

export const covers = ({ offset, length }: Stretch, at: number): boolean => offset <= at && at <= offset + length;
