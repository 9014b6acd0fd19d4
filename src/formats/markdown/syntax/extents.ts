// Where turnto's own links end. The micromark constructs and the fast path both ask here, so they cannot disagree.
import { matchEnd } from '../../../match.js';

const WIKI_LINK =
  /\[\[[^[\]]{1,1000}\]\](?!\()|!\[\[[^[\]\n|]{1,500}\.(?:png|jpe?g|gif|svg|webp|avif)(?:\|[^[\]\n]{0,500})?\]\]/iy;
const SPACED_LINK =
  /\[[^[\]]{0,1000}\]\((?:#|[^()\n"'<>:#]{1,300}\.md#?)(?:[^()\n"<>]|\([^()\n]{0,100}\)){0,300}\)|!\[[^[\]]{0,1000}\]\([^()\n"<>:]{1,300}\.[a-z]{3,4}\)/iy;
export const wikiLinkEnd = (text: string, at: number): number => matchEnd(WIKI_LINK, text, at);

/** For `[label](#The Vault)` and `![map](old map.png)`, which CommonMark takes for plain text. */
export function spacedLinkEnd(text: string, at: number): number {
  const end = matchEnd(SPACED_LINK, text, at);
  const target = end < 0 ? '' : text.slice(text.indexOf('](', at) + 2, end - 1).trim();
  return /\s/.test(target) && !/^\S+\s+'.*'$/.test(target) ? end : -1;
}
