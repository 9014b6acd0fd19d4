import { converse } from '../terminal/games/converse.js';
import { playUnscramble, type UnscrambleOptions } from '../terminal/games/unscramble-alone.js';

export function run(options: UnscrambleOptions): Promise<number> {
  return converse(process, (talk) => playUnscramble(talk, options));
}
