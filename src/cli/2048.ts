import { type Options2048, play2048 } from '../terminal/games/2048-alone.js';
import { converse } from '../terminal/games/converse.js';

export function run(options: Options2048): Promise<number> {
  return converse(process, (talk) => play2048(talk, options));
}
