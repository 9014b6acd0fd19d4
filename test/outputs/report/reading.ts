import { reportFiles } from '../../../src/outputs/report/files.js';
import { examine } from '../../support/stories.js';

/** Gives the report's files by name. `names` lists them, and `words` reads one section of its first page. */
export async function reportOn(files, options = {}) {
  const made = await reportFiles((await examine(files, { draft: true, ...options })).publication);
  const file = (name) => made.find(({ path }) => path === `report/${name}`).content();
  return Object.assign(file, {
    names: made.map(({ path }) => path.replace('report/', '')),
    words: (id) => wordsIn(new RegExp(`<section id="${id}"[^]*?</section>`).exec(file('index.html'))[0]),
  });
}

export const wordsIn = (html) =>
  html
    .replace(/<\/(dt|dd|th|td|summary)>/g, ' ')
    .replaceAll('<sup>', '^')
    .replace(/<[^>]*>/g, '')
    .replaceAll('&quot;', '"')
    .replace(/&nbsp;|\s+/g, ' ')
    .replace(/ +/g, ' ');
