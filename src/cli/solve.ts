import { shortestWin } from '../analysis/endings.js';
import { answering } from './answer.js';

export const run = answering(
  (graph) =>
    shortestWin(graph)?.map(({ page, choice }) => `Page ${page} ${choice ? `Choice ${choice}` : 'WIN'}`) ?? [
      'There is no way to win',
    ],
);
