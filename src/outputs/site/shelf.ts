import type { Paging } from '../../story/paging.js';
import { hrefTo } from '../file-names.js';
import { directionOf } from '../prose/direction.js';
import type { Edition, OutputFile, ShelfPublication } from '../publication.js';
import { render } from '../templates.js';
import { commonFiles } from './common-files.js';
import { frameOf, styleLink } from './document.js';
import { coverOf, creditsOf, type Home, homeOf } from './home.js';

// No story's directory starts with an underscore, so such names are free.
const ASSET_DIRECTORY = '_assets';
const OWN_FILE = /^(index\.html|404\.html|sitemap\.xml)$/i;

/** Where a shelf's story is built: under its directory's name, unless the shelf needs that for a file. */
export const shelfDirectory = (name: string): string => (OWN_FILE.test(name) ? `_${name}` : name);

/** A shelf's stories by the directories they are built in, each knowing its address there. */
export function shelved<Each extends Edition<Paging>>({ settings, stories }: ShelfPublication<Each>): [string, Each][] {
  return [...stories].map(([name, story]) => {
    const directory = shelfDirectory(name);
    return [directory, { ...story, url: settings.url && settings.url + hrefTo(`${directory}/`) }];
  });
}

function bookOf([directory, story]: [string, Edition<Paging>]): object {
  const home = homeOf(story);
  const within = hrefTo(`${directory}/`);
  const cover = coverOf(home);
  return {
    ...creditsOf(home),
    dir: directionOf(home.settings.lang),
    href: `${within}index.html`,
    cover: cover && within + cover,
  };
}

/** A shelf's own files. Each story's go where `shelved` says. */
export function shelfFiles(shelf: ShelfPublication<Edition<Paging>>): OutputFile[] {
  const { settings, assets = new Map() } = shelf;
  const home: Home = { settings, assets, assetDirectory: ASSET_DIRECTORY, url: settings.url };
  const stories = shelved(shelf);
  function index(): string {
    const body = render('site/shelf', { ...creditsOf(home), cover: coverOf(home), books: stories.map(bookOf) });
    return frameOf(home, styleLink(home))(settings.title, body, '');
  }
  return [
    { path: 'index.html', content: index },
    ...commonFiles(home, ['', ...stories.map(([directory]) => hrefTo(`${directory}/`))]),
  ];
}
