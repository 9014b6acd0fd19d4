import { finding, type Finding } from '../../diagnostics/finding.js';
import { topOf } from '../../diagnostics/place.js';
import { didYouMean, suggester } from '../../diagnostics/suggest.js';
import { listed, quote } from '../../diagnostics/wording.js';
import { LIMITS } from '../../story/limits.js';
import { type Settings, THEMES } from '../../story/settings.js';
import { DEFAULT_STRINGS } from '../../strings/strings.js';
import type { Mention } from '../../story/story.js';
import type { Folder } from '../folder.js';
import { storyPath } from '../story-path.js';
import { entriesIn, type Entry, knownEntries, type SettingsText, textOf } from './entries.js';

const KEYS = [
  'title',
  'author',
  'description',
  'cover',
  'lang',
  'url',
  'theme',
  'strings',
  'markup',
  'format',
  'state',
  'breaks',
  'titles',
  'resume',
  'date',
];
const LANGUAGE = /^[a-z]{2,3}(-[a-z\d]{1,8})*$/i;

export interface SettingsReading {
  readonly settings: Settings;
  /** The cover, if there is one. */
  readonly images: Mention[];
  readonly entries: ReadonlyMap<string, Entry>;
  /** They could not be read, so what they declare is unknown. */
  readonly broken: boolean;
}

/** `the-long_way` gives `The long way`. */
function titleFrom(name: string): string {
  const words = name.replace(/[-_\s]+/g, ' ').trim() || 'Untitled';
  return words.replace(/^./u, (first) => first.toUpperCase());
}

function interpret(entries: ReadonlyMap<string, Entry>, name: string, findings: Finding[]): Settings {
  const text = (key: string): string | undefined => textOf(entries.get(key), findings);
  function checked(
    key: string,
    isRight: (value: string) => boolean,
    advice: (value: string) => string,
  ): string | undefined {
    const value = text(key);
    const entry = entries.get(key);
    if (!entry || value === undefined || isRight(value)) return value;
    findings.push(finding('bad-setting', `"${key}" cannot be ${quote(value)}. ${advice(value)}`, entry.place));
    return undefined;
  }
  const isTheme = (value: string): boolean => /\.css$/i.test(value) || THEMES.some((theme) => theme === value);
  const themeAdvice = (value: string): string =>
    didYouMean(suggester(THEMES)(value), `Use ${listed([...THEMES, 'the name of your own .css file'], 'or')}.`);
  const isUrl = (value: string): boolean => /^https?:\/\/[^?#]+$/i.test(value) && URL.canParse(value);

  checked(
    'format',
    (value) => value === '1',
    () => 'This turnto reads format 1. Install a newer turnto, or remove the line.',
  );
  const url = checked('url', isUrl, () => 'Give the whole address of the site, as in "https://example.org/my-story/".');
  const markup = checked(
    'markup',
    (value) => /^(markdown|text)$/i.test(value),
    () => 'Use "markdown" or "text".',
  );
  const flag = (key: string): boolean | undefined => {
    const value = checked(
      key,
      (each) => /^(true|false|yes|no|on|off)$/i.test(each),
      () => 'Use true or false.',
    );
    return value === undefined ? undefined : /^(true|yes|on)$/i.test(value);
  };
  const state = checked(
    'state',
    (value) => /^(compiled|sheet)$/i.test(value),
    () => 'Use "compiled" or "sheet".',
  );
  const isDate = (value: string): boolean => new Date(value).toJSON()?.slice(0, 10) === value;
  const cover = text('cover');
  const strings = { ...DEFAULT_STRINGS } as Record<string, string>;
  const given = entriesIn(entries.get('strings'), 'start: Commencer', findings) ?? [];
  for (const [key, entry] of knownEntries(given, Object.keys(strings), 'one of the strings', findings)) {
    strings[key] = textOf(entry, findings) ?? strings[key];
  }
  return {
    title: text('title') ?? titleFrom(name),
    author: text('author'),
    description: text('description'),
    cover: cover && storyPath('', cover),
    lang:
      checked(
        'lang',
        (value) => LANGUAGE.test(value),
        () => 'Give a language code, such as "en", "fr" or "pt-BR".',
      ) ?? 'en',
    url: url && new URL(url).href.replace(/\/?$/, '/'),
    theme: storyPath('', checked('theme', isTheme, themeAdvice) ?? THEMES[0]),
    strings: strings as Settings['strings'],
    markup: markup?.toLowerCase() === 'markdown' ? 'markdown' : 'text',
    state: state?.toLowerCase() === 'sheet' ? 'sheet' : 'compiled',
    breaks: flag('breaks') ?? false,
    titles: flag('titles') ?? true,
    resume: flag('resume') ?? false,
    date: checked('date', isDate, () => 'Give the year, month and day, as in "2031-05-17".'),
  };
}

/** Later texts win over earlier ones. `name` gives the default title. */
export async function readSettings(
  texts: readonly SettingsText[],
  name: string,
  moreKeys: readonly string[],
  findings: Finding[],
): Promise<SettingsReading> {
  const entries = new Map<string, Entry>();
  let broken = false;
  for (const text of texts) {
    const parsed = (await import('./yaml.js')).parseSettings(text, findings);
    broken ||= !parsed;
    for (const [key, entry] of knownEntries(
      parsed ?? [],
      [...KEYS, ...moreKeys],
      'a setting of this kind of story',
      findings,
    )) {
      const earlier = entries.get(key)?.place.source.file;
      if (earlier)
        findings.push(
          finding(
            'unknown-setting',
            `"${key}" is also given in ${earlier}, and this one counts. Remove one of them.`,
            entry.place,
          ),
        );
      entries.set(key, entry);
    }
  }
  const settings = interpret(entries, name, findings);
  const cover = entries.get('cover');
  const theme = entries.get('theme');
  const images = cover && settings.cover ? [{ name: settings.cover, place: cover.place }] : [];
  return { settings: { ...settings, themeAt: theme?.place }, images, entries, broken };
}

/** The folder's story.yaml, if it has one. */
export function storyYaml(folder: Folder, findings: Finding[]): SettingsText[] {
  const likely = folder.files.filter((file) => /^story\.ya?ml(\.txt)?$/i.test(file));
  const file = likely.includes('story.yaml') ? 'story.yaml' : likely.find((each) => /\.yaml$/i.test(each));
  for (const other of likely.filter((each) => each !== file)) {
    findings.push(finding('ignored-file', 'This file is not read. Settings belong in story.yaml.', topOf(other)));
  }
  const source = file && folder.read(file, LIMITS.markdownPage, findings);
  return source ? [{ source, start: 0, end: source.text.length }] : [];
}

export function readStoryYaml(folder: Folder, findings: Finding[]): Promise<SettingsReading> {
  return readSettings(storyYaml(folder, findings), folder.name, [], findings);
}
