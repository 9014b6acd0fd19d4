// What the script is given, as JSON. A page's program is its own parts, with the markup for them made beforehand.
import type { Program, ProgramPage } from '../../runtime/program.js';
import type { End, Part } from '../../story/parts.js';
import type { Strings } from '../../strings/strings.js';

/** What a part of a program has besides its own fields. */
export interface Markup {
  /** All of it, where it holds no logic. */
  readonly html?: string;
  /** What stands before and after an element's children. */
  readonly tags?: readonly string[];
}

export interface PageProgram extends Pick<ProgramPage, 'id' | 'role' | 'visited' | 'visits' | 'returns'> {
  readonly content: readonly Part[];
}

/** A page that a reader can be on. */
export interface ShownProgram extends PageProgram {
  readonly heading: string;
  /** On a site, so many blocks below the heading are not written twice. The first part stands for them, and has no HTML. */
  readonly opening?: number;
  /** The HTML for each ending that it may come to, by `closingKey`. */
  readonly closings: Readonly<Record<string, string>>;
  /** Takes the place of the story's. */
  readonly deadEnd?: string;
}

/** What all the pages share. */
export interface StoryProgram extends Omit<Program, 'pages' | 'settings'> {
  /** The footer, and all that is included. */
  readonly pages: readonly PageProgram[];
  readonly settings: { readonly lang: string; readonly breaks: boolean; readonly strings: Strings };
  /** The HTML of the question above a menu, and of a page with no way on. */
  readonly prompt: string;
  readonly deadEnd: string;
  /** The pages that `#back` may lead to. */
  readonly waysBack: readonly string[];
  /** On a site, the links to the pages whose files are not `ID.html`. A book has every page in one document. */
  readonly files?: readonly (readonly [string, string])[];
}

export const closingKey = ({ ending, name = '' }: Pick<End, 'ending' | 'name'>): string => `${ending} ${name}`;

/** Tags with addresses are hidden too, from tools that look for links without parsing. */
const UNSAFE = /<(?=\/?script|!--|(?:a|img|audio|video) )|[\x7f-\x9f\ufffe\uffff]/gi;

/** JSON that can stand in a `<script>`. `unsafe` matches the characters to write as escapes. */
export function scriptJson(value: unknown, unsafe = UNSAFE): string {
  return JSON.stringify(value).replace(unsafe, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
