// _import.md: what was left behind or changed, and what to do next.
import { count, cutShort } from '../../diagnostics/wording.js';
import { type Reason, REASONS } from '../reasons.js';
import { escaped, oneLine } from './escape.js';
import type { Note } from './story.js';

export interface Account {
  readonly title: string;
  readonly format: string;
  readonly notes: readonly Note[];
  /** The titles of pages. */
  readonly endings: readonly string[];
  readonly unmarked: readonly string[];
  readonly styled: readonly string[];
  /** The story's script and stylesheet. */
  readonly kept: readonly string[];
}

function entry({ page, line, source }: Note): string {
  const words = oneLine(source).trim().replaceAll('`', "'") || '…';
  return `- ${page === undefined ? 'Above the first page' : escaped(page)}, line ${line}: \`${words.length > 100 ? cutShort(words, 100) : words}\``;
}

export function listText({ title, format, notes, endings, unmarked, styled, kept }: Account): string {
  const section = (heading: string, advice: string, lines: readonly string[]): string[] =>
    lines.length ? [`## ${heading}`, advice, lines.join('\n')] : [];
  const list = (pages: readonly string[]): string[] => pages.map((page) => `- ${escaped(page)}`);
  const reasons = Object.entries(REASONS) as [Reason, readonly [string, string]][];
  const parts = [
    `# ${escaped(oneLine(title))}: what to do after the import`,
    `This story came from Twine (${format}). ${
      notes.length
        ? `It has ${count(notes.length, 'thing')} to look at. Each is a comment that starts with \`Twine:\`, at the line of story.md that is given here.`
        : 'Every macro came across.'
    } turnto skips this file, so delete it when you are done.`,
    ...section(
      'Endings',
      'These pages have no way on, so they end with `{ending}`. Twine does not know a win from a loss: change each to `{win}` or `{lose}` where it is one.',
      list(endings),
    ),
    ...(endings.length || unmarked.length
      ? []
      : [
          '## Endings',
          'Every page has a way on, so none was marked. Add `{win}`, `{lose}` or `{ending}` to each page that ends the story, in place of any link back to the start.',
        ]),
    ...section(
      'Pages that may be endings',
      'Their only links are those of the header or the footer. Add `{win}`, `{lose}` or `{ending}` to each that ends the story.',
      list(unmarked),
    ),
    ...reasons.flatMap(([reason, [heading, advice]]) =>
      section(heading, advice, notes.filter((note) => note.reason === reason).map(entry)),
    ),
    ...section(
      "The story's script and stylesheet",
      'They are kept here, and not used. For a look of your own, name a stylesheet in the `theme` setting.',
      kept.map((file) => `- ${file}`),
    ),
    ...section('Colours, fonts and layout', 'The text of these pages is kept, without them.', list(styled)),
  ];
  return `${parts.join('\n\n')}\n`;
}
