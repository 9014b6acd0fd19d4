import type { Variant } from '../../story/paging.js';
import type { Story } from '../../story/story.js';
import { assetName, stemOf } from '../file-names.js';
import type { Assets } from '../publication.js';

/** The name of a variant's file in pages/. `part` counts the files of a very long menu, from 1. */
export const pageFile = (story: Story, variant: Variant, part = 1): string =>
  `${stemOf(story, variant)}${part > 1 ? `.part${part}` : ''}.html`;

/** Where a file of the author's goes, from the directory that holds the stylesheet. */
export const assetPath = (assets: Assets, path: string): string =>
  `${/\.(woff2?|[ot]tf|eot)$/i.test(path) ? 'fonts' : 'images'}/${assetName(assets, path)}`;
