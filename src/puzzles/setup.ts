import type { Puzzle2048 } from './puzzle.js';
import type { Deal } from './unscramble/deal.js';

/** What a page hands its script. The board is dealt when the site is built, so the script needs no dictionary. */
export type Setup = Puzzle2048 | ({ readonly kind: 'unscramble' } & Deal);
