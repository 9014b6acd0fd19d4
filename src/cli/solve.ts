import { answering } from './answer.js';

export const run = answering(({ win }) => {
  const route = win?.();
  if (!route) return ['There is no way to win'];
  return route.map(({ page, choice }) => `Page ${page} ${choice ? `Choice ${choice}` : 'WIN'}`);
});
