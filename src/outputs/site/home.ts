import type { Paging } from '../../story/paging.js';
import type { Settings } from '../../story/settings.js';
import { fill } from '../../strings/strings.js';
import { hrefTo } from '../file-names.js';
import type { Assets, Edition } from '../publication.js';
import { assetPath } from './paths.js';

/** What a story's site and a shelf have in common. */
export interface Home {
  readonly settings: Settings;
  readonly assets: Assets;
  /** Where the stylesheet and the author's files go. */
  readonly assetDirectory: string;
  readonly url?: string;
}

export function homeOf({ story, assets, url }: Edition<Paging>): Home {
  const { settings } = story;
  return { settings, assets, assetDirectory: 'assets', url: settings.url ?? url };
}

/** The link to one of the author's files, from the top of the site. */
export const assetHref = ({ assets, assetDirectory }: Home, path: string): string =>
  hrefTo(`${assetDirectory}/${assetPath(assets, path)}`);

export function coverOf(home: Home): string | undefined {
  const { cover } = home.settings;
  return cover && home.assets.has(cover) ? assetHref(home, cover) : undefined;
}

/** The settings, with the line that names the author. */
export function creditsOf({ settings }: Pick<Home, 'settings'>): Settings & { by?: string } {
  const { author, strings } = settings;
  return { ...settings, by: author && fill(strings.by, { author }) };
}
