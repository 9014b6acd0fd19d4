import type { Entry } from '../../formats/settings/entries.js';
import type { NameUse } from './name-use.js';

function textOf({ text, textAt, quoted }: Entry, more: Pick<NameUse, 'kind' | 'form' | 'owner'>): NameUse[] {
  const quotes = Number(quoted);
  return text && textAt?.length
    ? [{ name: text.normalize(), offset: textAt.offset + quotes, length: textAt.length - 2 * quotes, ...more }]
    : [];
}

function inDeclaration(entry: Entry): NameUse[] {
  const { key: name, place } = entry;
  const start = entry.entries?.find(({ key }) => key === 'start') ?? entry;
  const offset = place.offset + Math.max(0, place.source.text.slice(place.offset, place.offset + 2).search(/[^"']/));
  const length = (place.length ?? name.length) - 2 * (offset - place.offset);
  return [
    { kind: 'variable', name, offset, length, isDeclaration: true },
    ...(start.items ?? [start]).flatMap((each) => textOf(each, { kind: 'text', owner: name })),
  ];
}

export function inSettings(entries: readonly Entry[]): NameUse[] {
  return entries.flatMap((entry) => {
    if (entry.key === 'start' || entry.key === 'footer') return textOf(entry, { kind: 'page', form: 'words' });
    return entry.key === 'vars' ? (entry.entries ?? []).flatMap(inDeclaration) : [];
  });
}
