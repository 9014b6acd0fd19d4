import { isMenu, type Shown, type Unfolded } from '../../story/unfold.js';

/** A longer menu goes on in further files, since a browser chokes on it. */
export const MOST_CHOICES = 5000;

/** Cuts a variant's content into files of at most MOST_CHOICES menu items. The footer goes with the last. */
export function splitMenus({ content, footer }: Unfolded): Unfolded[] {
  const parts: Shown[][] = [[]];
  let room = MOST_CHOICES;
  for (const shown of content) {
    if (!isMenu(shown)) parts[parts.length - 1].push(shown);
    for (let from = 0; isMenu(shown) && from < shown.children.length;) {
      if (!room) {
        parts.push([]);
        room = MOST_CHOICES;
      }
      const children = shown.children.slice(from, from + room);
      parts[parts.length - 1].push({ ...shown, children });
      from += children.length;
      room -= children.length;
    }
  }
  return parts.map((part, i) => ({ content: part, footer: i === parts.length - 1 ? footer : [] }));
}
