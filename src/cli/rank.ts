import { converse } from '../terminal/games/converse.js';
import { rank, type RankOptions } from '../terminal/games/rank.js';

export function run(file: string, options: RankOptions): Promise<number> {
  return converse(process, (talk) => rank(talk, file, options));
}
