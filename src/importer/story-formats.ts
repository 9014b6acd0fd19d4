// What is particular to each story format: its markup, and the passages that it treats specially.
import { Fault } from '../diagnostics/fault.js';
import { quote } from '../diagnostics/wording.js';
import { parseChapbook } from './chapbook/passage.js';
import { parseHarlowe } from './harlowe/markup.js';
import type { Parse } from './markup/scanner.js';
import type { Passage, TwineStory } from './read.js';
import { parseSugarCube } from './sugarcube/markup.js';

/** `code` is a passage that only defines things, and `layout` one that arranges the screen. */
export type SpecialPassage = 'startup' | 'header' | 'footer' | 'sidebar' | 'author' | 'blurb' | 'code' | 'layout';

export interface StoryFormat {
  readonly name: string;
  readonly parse: Parse;
  readonly unsetIsZero: boolean;
  /** Markup that only this format has. */
  readonly signs: RegExp;
  readonly partOf: (passage: Passage) => SpecialPassage | undefined;
  /** Whether the passage runs without showing its text. */
  readonly isSilent: (passage: Passage) => boolean;
}

const SUGARCUBE_PARTS = new Map<string, SpecialPassage>(
  Object.entries({
    StoryInit: 'startup',
    PassageReady: 'header',
    PassageHeader: 'header',
    PassageFooter: 'footer',
    PassageDone: 'footer',
    StoryBanner: 'sidebar',
    StoryCaption: 'sidebar',
    StoryMenu: 'sidebar',
    StoryAuthor: 'author',
    StorySubtitle: 'blurb',
    StoryDisplayTitle: 'layout',
    StoryInterface: 'layout',
    StorySettings: 'layout',
    StoryShare: 'layout',
  } as const),
);

const FORMATS: readonly StoryFormat[] = [
  {
    name: 'Harlowe',
    parse: parseHarlowe,
    unsetIsZero: true,
    signs: /\((?:set|if|else|print|display|link[\w-]*|go-?to):/g,
    partOf: ({ tags }) => (['startup', 'header', 'footer'] as const).find((part) => tags.includes(part)),
    isSilent: () => false,
  },
  {
    name: 'SugarCube',
    parse: parseSugarCube,
    unsetIsZero: false,
    signs: /<<(?:\/\w+>>|(?:set|print|include|goto|return|back|=)[ >])|\[img\[/g,
    partOf: ({ name, tags }) =>
      SUGARCUBE_PARTS.get(name) ?? (tags.includes('init') ? 'startup' : tags.includes('widget') ? 'code' : undefined),
    isSilent: ({ name, tags }) => /^(StoryInit|PassageReady|PassageDone)$/.test(name) || tags.includes('init'),
  },
  {
    name: 'Chapbook',
    parse: parseChapbook,
    unsetIsZero: false,
    signs: /^--$|^\[(?:if .*|else|continue|cont'd|align \w+|after .*)\]$|\{(?:embed \w+:|\w+ link\b)/gm,
    partOf: () => undefined,
    isSilent: () => false,
  },
];

/** A story with nothing but links reads much the same in each, and gets Twine's own default. */
function goingByMarkup({ passages }: TwineStory): StoryFormat | undefined {
  const counts = FORMATS.map(({ signs }) =>
    passages.reduce((sum, { text }) => sum + (text.match(signs)?.length ?? 0), 0),
  );
  const [most, next] = counts.toSorted((a, b) => b - a);
  return most >= 4 * next ? FORMATS[counts.indexOf(most)] : undefined;
}

/** The format that the story names, or else the one that is given, or else the one that its markup shows. */
export function formatOf(story: TwineStory, given = ''): StoryFormat {
  const named = (name: string): StoryFormat | undefined =>
    FORMATS.find((format) => name.toLowerCase().startsWith(format.name.toLowerCase()));
  const format = named(story.format) ?? named(given) ?? (story.format ? undefined : goingByMarkup(story));
  if (format) return format;
  const fault = story.format
    ? `is written for ${quote(story.format)}, which turnto cannot read. To read it as another format`
    : 'does not name its story format, and has the markup of several. To say which it is';
  throw new Fault(
    `The Twine story ${quote(story.name)} ${fault}, add --format harlowe, --format sugarcube or --format chapbook.`,
  );
}
