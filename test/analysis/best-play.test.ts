import { expect, test } from 'vitest';
import { reportOf, vars } from '../support/stories.js';

const ENDS = '\n\n## Won\n\n{win}\n\n## Lost\n\n{lose}\n';

test('a loop that costs nothing does not raise the best chance', async () => {
  const { odds } = await reportOf(
    `## Hall\n\n- [Wait](#hall)\n- [Leap](#gap)\n- [Give up](#lost)\n\n## Gap\n\n{if 2d6 <= 7}{goto "Won"}{else}{goto "Lost"}{end}${ENDS}`,
  );
  expect(odds.best).toBeCloseTo(21 / 36, 12);
  expect(odds.win).toBeCloseTo(21 / 72, 12);
});

test('a loop that is left once in 25,000 rounds is not taken for a settled one', async () => {
  const { odds } = await reportOf(`${vars('roll: 0')}## Pool

- [Toss a coin](#coin)
- [Fish](#line)

## Coin

{if 1d2 == 1}{goto "Won"}{else}{goto "Lost"}{end}

## Line

{set roll = random(1, 100000)} {if roll <= 3}{goto "Won"}{else if roll == 4}{goto "Lost"}{else}[Go back](#pool){end}${ENDS}`);
  expect(odds.best).toBeCloseTo(0.75, 9);
});

test("a fair game of stakes has the gambler's odds, however boldly it is played", async () => {
  const { odds } = await reportOf(`${vars('purse: { start: 30, min: 0, max: 100 }')}## Table

{if purse == 0}{lose}{else if purse == 100}{win}{end}

- [Stake one](#table) {set purse += either(-1, 1)}
- {needs purse >= 7 and purse <= 93} [Stake seven](#table) {set purse += either(-7, 7)}
- {needs purse <= 95} [Try the crooked wheel](#table) {set purse += either(-1, -1, 1)}
`);
  expect(odds.best).toBeCloseTo(0.3, 9);
  expect(odds.win).toBeLessThan(0.25);
});
