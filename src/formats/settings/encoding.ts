import type { SettingsText } from './entries.js';

const SETTING = /^["']?encoding["']?[ \t]*:[ \t\u00a0]+["']?([\w.:-]+)/gm;

function standardName(label: string): string | undefined {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    return undefined;
  }
}

/** A file in ISO-2022 would pass for UTF-8, and so never be read in it. */
export const isEncoding = (label: string): boolean => standardName(label)?.startsWith('iso-2022') === false;

/** The legacy encoding that the settings name. It is found without YAML, since in the wrong encoding they may be none. */
export function encodingIn(texts: readonly SettingsText[]): string | undefined {
  const label = texts
    .flatMap(({ source, start, end }) => [...source.text.slice(start, end).matchAll(SETTING)])
    .at(-1)?.[1];
  return label && isEncoding(label) && !standardName(label)?.startsWith('utf') ? label : undefined;
}
