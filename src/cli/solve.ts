import { shortestWin } from '../analysis/wins.js';
import { answering } from './answer.js';

export const run = answering((graph) => {
  const route = shortestWin(graph);
  if (!route) return ['There is no way to win'];
  return route.map(({ page, choice }) => `Page ${page} ${choice ? `Choice ${choice}` : 'WIN'}`);
});
