import { type Position, resultsOf } from '../../story/position.js';
import type { Story } from '../../story/story.js';
import { hrefTo, type PageNames } from '../file-names.js';
import { writeFragment } from './fragment.js';

/** The link, within pages/, that puts a reader of a sheet story at this position. It is not escaped for HTML. */
export function sheetAddress(story: Story, names: PageNames, { page, values, rolls, choiceRolls }: Position): string {
  const arrival = { values, luck: 0, rolls: resultsOf(rolls.slice(choiceRolls)) };
  return hrefTo(names.fileOf({ page, hash: '' })) + writeFragment(story.variables, arrival);
}
