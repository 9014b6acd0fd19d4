import fc from 'fast-check';
import { expect, test } from 'vitest';
import { printBook } from '../../../src/outputs/book/print.js';
import { playAll, storiesWith } from '../../support/naive.js';
import { examine } from '../../support/stories.js';
import { PaperReader } from './paper-reader.js';

const games = fc.array(fc.array(fc.nat(), { minLength: 12, maxLength: 12 }), { minLength: 6, maxLength: 6 });

test('a reader who has only the printed book plays the game that was written', async () => {
  let steps = 0;
  const property = fc.asyncProperty(storiesWith('language'), games, async (story, picksOfGames) => {
    const { publication } = await examine(story.markdown, { state: 'sheet', draft: true, report: false });
    const states = publication && playAll(story, 800);
    if (!states) return;
    const book = [...printBook(publication, {}).chunks()].join('');
    // What the footer only shows is on the adventure sheet.
    const inPages = (word) => story.markdown.split('## Sheet')[0].match(new RegExp(`${/W\d+/.exec(word)}(?!\\d)`));
    for (const picks of picksOfGames) {
      const reader = new PaperReader(book);
      let [section, state] = [1, states.starts[0].next];
      for (const pick of picks) {
        const { page, ending, choices, text } = reader.read(section);
        const open = state.choices.filter((choice) => choice.open);
        expect({ page, ending }).toEqual({ page: state.page, ending: state.ending });
        expect(choices.map(({ label }) => label)).toEqual(
          open.map(({ each }) => (each.kind === 'goto' ? '' : each.word)),
        );
        const prose = (words) => words.filter((word) => inPages(word) && !story.markdown.match(`[[|]${word}]`));
        expect(prose(text.match(/W\d+(=[^.]*|[ab])?/g) ?? [])).toEqual(prose(state.words));
        if (!open.length) break;
        [section, state] = [reader.take(choices[pick % open.length]), open[pick % open.length].next];
        steps++;
      }
    }
  });
  await fc.assert(property, {
    seed: Number(process.env.SEED ?? 1),
    numRuns: Number(process.env.RUNS ?? 70),
    endOnFailure: true,
  });
  expect(steps).toBeGreaterThan(500);
});
