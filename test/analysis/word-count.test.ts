import { expect, test } from 'vitest';
import { countWords } from '../../src/analysis/word-count.js';
import { examine, vars } from '../support/stories.js';

test.each([
  ['', 0],
  [' \n\t ', 0],
  ['one', 1],
  ['  isn’t it\nwell-lit?  ', 3],
  ['привет, мир', 2],
  ['雨が降る。OK', 5],
  ['𠮷𠮷 😀 안녕 하세요', 5],
  ['seven77 '.repeat(10_000) + 'x'.repeat(70_000), 10_001],
])('text %# has its words counted', (text, words) => expect(countWords([text])).toBe(words));

test.each([
  ['un*believ*able **and** [so](#end)', 3],
  ['One.\n\n> Two\n\n| three | four |\n|-|-|\n| five | six |\n\n[seven](#end)', 7],
  ['{n} {if n == 1}coin{else}coins{end} {set n = 2}\n\n- [Go on](#end)\n- [Stop](#end)', 6],
])('the page %j has %i words', async (text, words) => {
  const { publication } = await examine(`${vars('n: 1')}## Start\n\n${text}\n\n## End\n\n{win}\n`);
  expect(countWords(publication.story.start.body.content)).toBe(words);
});
