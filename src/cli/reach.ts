import { unreachablePages } from '../analysis/unreachable.js';
import { answering } from './answer.js';

export const run = answering((graph) => unreachablePages(graph).map(({ id }) => `Page ${id} is not reachable`));
