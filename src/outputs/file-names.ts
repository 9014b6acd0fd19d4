// Names that are safe on Windows, macOS and Linux.
import { posix } from 'node:path';
import type { Variant } from '../story/paging.js';
import { digestOf } from '../story/digest.js';
import type { Story } from '../story/story.js';
import type { Assets } from './publication.js';

const PLAIN = /^[a-z\d_-]{1,100}$/;
const UNSAFE = /[^\p{L}\p{M}\p{N}_-]+/gu;
const RESERVED = /^(con|prn|aux|nul|(com|lpt)[\d¹²³])$/i;
const MOST_BYTES = 100;

/** Gives each name a stem: itself if that is safe and free, and otherwise what is safe of it and a hash. */
function namer(): (name: string, identity?: string) => string {
  const taken = new Set<string>();
  return (name, identity = name) => {
    const isPlain = PLAIN.test(name);
    const safe = isPlain ? name : name.replace(UNSAFE, '-');
    const folded = isPlain ? name : name.toUpperCase().toLowerCase().normalize();
    if (
      safe === name &&
      name &&
      !taken.has(folded) &&
      !RESERVED.test(name) &&
      (isPlain || Buffer.byteLength(name) <= MOST_BYTES)
    ) {
      taken.add(folded);
      return name;
    }
    return `${[...safe].slice(0, 24).join('')}~${digestOf(identity).slice(0, 10)}`;
  };
}

const stemsByStory = new WeakMap<Story, string[]>();
const namesByAssets = new WeakMap<Assets, Map<string, string>>();

let latest = { ids: [] as readonly string[], stems: [] as string[] };

/** In watch mode, one save after another has the same pages. */
function stemsFor(ids: readonly string[]): string[] {
  if (ids.length !== latest.ids.length || ids.some((id, i) => id !== latest.ids[i])) {
    const stem = namer();
    latest = { ids, stems: ids.map((id) => stem(id)) };
  }
  return latest.stems;
}

/** A variant's file name without `.html`. It is unique in the story, whatever the case of its letters. */
export function stemOf(story: Story, { page, hash }: Variant): string {
  let stems = stemsByStory.get(story);
  if (!stems) stemsByStory.set(story, (stems = stemsFor(story.pages.map(({ id }) => id))));
  return hash ? `${stems[page.index]}.${hash}` : stems[page.index];
}

/** The name under which an image is published. All lie in one directory. */
export function assetName(assets: Assets, path: string): string {
  let names = namesByAssets.get(assets);
  if (!names) {
    const stem = namer();
    const nameOf = ({ name, ext }: { name: string; ext: string }, each: string): string =>
      stem(name, each) +
      ext
        .toLowerCase()
        .replace(/[^.a-z\d]/g, '')
        .replace(/^\.$/, '')
        .slice(0, 10);
    namesByAssets.set(
      assets,
      (names = new Map([...assets.keys()].sort().map((each) => [each, nameOf(posix.parse(each), each)]))),
    );
  }
  return names.get(path) as string;
}

/** A relative path as a link. */
export const hrefTo = (path: string): string =>
  /^[\w./~-]*$/.test(path) ? path : path.split('/').map(encodeURIComponent).join('/');
