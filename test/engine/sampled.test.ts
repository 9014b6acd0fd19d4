import { expect, test } from 'vitest';
import { codesIn, range, reportOf, vars } from '../support/stories.js';

const sampled = (story) => reportOf(story, { state: 'sheet', analysis: 'sampled', report: false });
const sampledInFull = (story) => reportOf(story, { state: 'sheet', analysis: 'sampled' });

test('what no game met is a note, and never a claim', async () => {
  const report = await sampledInFull(`${vars('n: 0')}## Hall

- {needs n > 0} [Open the vault](#vault)
- [Leave](#out)

## Vault

{win}

## Out

{lose}

## Attic

{lose}
`);
  expect(report).toMatchObject({ method: 'sampled', winnable: null, unreachable: ['attic'], odds: { lose: 1 } });
  expect(new Set(codesIn(report))).toEqual(new Set(['never-seen', 'unreachable-page']));
});

test('steering finds a win that a random reader would not', async () => {
  const doors = range(40).map((i) => `## D${i}\n\n- [Fall](#pit)\n- [On](#d${i + 1})\n- [Fall again](#pit)\n`);
  const report = await sampled(`${doors.join('\n')}\n## D40\n\n{win}\n\n## Pit\n\n{lose}\n`);
  expect([report.winnable, report.walkthrough.length]).toEqual([true, 41]);
});

test('the odds are within their margin, and the same every time', async () => {
  const story = '## Gap\n\nYou leap. {if 2d6 <= 7}{win}{else}{lose}{end}\n';
  const [{ odds }, again] = [await sampled(story), await sampled(story)];
  expect(Math.abs(odds.win - 21 / 36)).toBeLessThan(odds.margin);
  expect([odds.margin < 0.1, odds.best, again.odds]).toEqual([true, null, odds]);
});
