// What `[label]` and `[^label]` refer to. A page is parsed alone, so it is told of those in the rest of its file.

/** A file's link definitions and footnotes as they are written, by their labels in normal form. */
export type Definitions = ReadonlyMap<string, string>;

const LABEL = /\[((?:[^[\]\\]|\\.){1,999})\]/g;

export const normalLabel = (label: string): string => label.trim().replace(/\s+/g, ' ').toLowerCase().toUpperCase();

export const isFootnote = (label: string): boolean => label[0] === '^';

function labelsIn(text: string, definitions: Definitions): string[] {
  const labels = new Set(text.match(LABEL)?.map((written) => normalLabel(written.slice(1, -1))));
  return [...labels].filter((label) => definitions.has(label));
}

/** All that a text may take from the definitions. While this stays the same, so does the text's meaning. */
export function definitionsFor(text: string, definitions?: Definitions): string {
  if (!definitions?.size) return '';
  const labels = labelsIn(text, definitions);
  const inNotes = labels.filter(isFootnote).flatMap((note) => labelsIn(definitions.get(note) as string, definitions));
  return [...labels, ...inNotes].map((label) => definitions.get(label)).join('\n\n');
}

/** Markdown to put in front of a text, so that remark knows its references. A rule keeps the two apart. */
export function preamble(text: string, definitions?: Definitions): string {
  const labels = definitions?.size ? labelsIn(text, definitions) : [];
  const written = labels.map((label) => (isFootnote(label) ? `[${label}]:` : definitions?.get(label)));
  return labels.length ? `${written.join('\n\n')}\n\n***\n\n` : '';
}
