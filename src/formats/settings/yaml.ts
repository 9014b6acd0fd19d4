import { isAlias, isMap, isNode, isScalar, isSeq, parseDocument } from 'yaml';
import { finding, type Finding } from '../../diagnostics/finding.js';
import type { Place } from '../../diagnostics/place.js';
import { quote } from '../../diagnostics/wording.js';
import { LIMITS } from '../../story/limits.js';
import type { Entry, SettingsText } from './entries.js';

/** No setting is deeper than `vars`, a variable, and its bounds. */
const DEEPEST = 3;
const ADVICE: Record<string, string> = {
  TAB_AS_INDENT: 'Indent with spaces, not tabs.',
  BLOCK_AS_IMPLICIT_KEY:
    'If the value has a colon in it, put it in quotes. Otherwise check how the next line is indented.',
  MULTILINE_IMPLICIT_KEY: 'Write each setting as "name: value", with a space after the colon.',
};
const GENERAL_ADVICE =
  'Write each setting as "name: value", close every bracket and quote, and put quotes around a value that starts with a sign.';

function scalarOf(key: string, place: Place, value: unknown): Entry {
  if (!isScalar(value)) return { key, place, text: value === null ? '' : undefined, quoted: false };
  return { key, place, text: String(value.value), quoted: value.type !== 'PLAIN', comment: value.comment };
}

/** The settings as entries, or nothing if they are not YAML. Every scalar is text: `title: 1984` is no number. */
export function parseSettings({ source, start, end }: SettingsText, findings: Finding[]): Entry[] | undefined {
  const placeAt = (at = 0): Place => ({ source, offset: Math.min(start + at, Math.max(start, end - 1)) });
  const refuse = (code: 'bad-setting' | 'too-large', message: string, at?: number): undefined => {
    findings.push(finding(code, message, placeAt(at)));
  };
  // A closing "---" is copied from front matter, and word processors indent with no-break spaces.
  const text = source.text
    .slice(start, end)
    .replace(/\n---\s*$/, '\n')
    .replace(/^[ \u00a0]+|:\u00a0/gm, (spaces) => spaces.replaceAll('\u00a0', ' '));
  if (text.length > LIMITS.markdownPage)
    return refuse('too-large', 'The settings pass the limit of 1 MB. Shorten them.');
  const deep = new RegExp(`(?:[[{]\\s*|[-?] +){${LIMITS.nesting}}`).exec(text);
  if (deep)
    return refuse('too-large', `The settings nest past the limit of ${LIMITS.nesting}. Flatten them.`, deep.index);

  const document = parseDocument(text, { schema: 'failsafe', uniqueKeys: false, prettyErrors: false });
  const [error] = document.errors;
  if (error)
    return refuse(
      'bad-setting',
      `The settings cannot be read here. ${ADVICE[error.code] ?? GENERAL_ADVICE}`,
      error.pos[0],
    );

  const resolved = (node: unknown): unknown => (isAlias(node) ? node.resolve(document) : node);

  function entriesOf(map: unknown, depth: number): Entry[] | undefined {
    if (!isMap(map) || depth > DEEPEST) return undefined;
    const entries = new Map<string, Entry>();
    for (const item of map.items) {
      const [key, place] = isScalar(item.key)
        ? [String(item.key.value).normalize(), placeAt(item.key.range?.[0])]
        : ['?', placeAt()];
      const value = resolved(item.value);
      if (entries.has(key)) {
        findings.push(
          finding(
            'unknown-setting',
            `${quote(key)} is given twice, and this later one counts. Remove one of them.`,
            place,
          ),
        );
      }
      const items = isSeq(value)
        ? value.items.map((each) => scalarOf(key, isNode(each) ? placeAt(each.range?.[0]) : place, resolved(each)))
        : undefined;
      entries.set(key, { ...scalarOf(key, place, value), entries: entriesOf(value, depth + 1), items });
    }
    return [...entries.values()];
  }

  const { contents } = document;
  if (contents === null || (isScalar(contents) && !contents.value)) return [];
  return (
    entriesOf(contents, 1) ??
    refuse('bad-setting', `These are not settings. ${ADVICE.MULTILINE_IMPLICIT_KEY}`, contents.range[0])
  );
}
