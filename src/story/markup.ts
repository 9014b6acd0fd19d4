// The kinds of markup that prose can have.
type BlockRole =
  'paragraph' | 'heading' | 'quote' | 'list' | 'menu' | 'item' | 'table' | 'row' | 'cell' | 'reveal' | 'ask';
type InlineRole = 'emphasis' | 'strong' | 'struck' | 'link' | 'code' | 'group';
export type Role = BlockRole | InlineRole | 'codeBlock' | 'break' | 'rule';

export interface ElementDetails {
  /** Of a link out of the story. */
  readonly href?: string;
  /** Of a link; or the label of a `reveal` or an `ask`. */
  readonly title?: string;
  /** The variable that an `ask` sets. Its one child prints that. */
  readonly variable?: string;
  /** Of a heading, from 1 to 6. */
  readonly level?: number;
  /** The first number of a numbered list. */
  readonly start?: number;
  readonly align?: 'left' | 'right' | 'center';
  /** Of a cell in a table's first row. */
  readonly header?: boolean;
}

export interface Image {
  readonly kind: 'image';
  /** Relative to the story's directory. */
  readonly path: string;
  readonly alt: string;
  readonly title?: string;
}
