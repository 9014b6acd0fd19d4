import type { Traits } from '../story/story.js';

export const NUMBERED: Traits = { hasNumberedIds: true, showsNumbers: true, howToEnd: 'make it WIN or LOSE' };
export const MANIFEST: Traits = { hasNumberedIds: true, showsNumbers: false, howToEnd: 'declare it with W or L' };
export const MARKDOWN: Traits = {
  hasNumberedIds: false,
  showsNumbers: false,
  howToEnd: 'end it with {win}, {lose} or {ending}',
};
