import { unreachablePages } from '../analysis/unreachable.js';
import { answering } from './answer.js';

export const run = answering((facts) => unreachablePages(facts).map(({ id }) => `Page ${id} is not reachable`));
