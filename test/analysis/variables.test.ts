import { expect, test } from 'vitest';
import { variableUses } from '../../src/analysis/variable-uses.js';
import { examine, range, vars } from '../support/stories.js';

async function variablesOf(text) {
  const { story, facts } = (await examine(text)).publication;
  const uses = variableUses(story);
  const ids = (places) => places.map(({ owner }) => owner.id);
  const taken = facts.values();
  return Object.fromEntries(
    story.variables.map(({ name }, i) => [name, { set: ids(uses[i].set), read: ids(uses[i].read), ...taken[i] }]),
  );
}

test('a variable has every value that it takes, also one that nothing reads', async () => {
  const variables = await variablesOf(`${vars('coins: { start: 8, max: 11 }', 'mood: calm', 'copy: 0', 'idle: false')}
## Shop

- {once} [Sell](#shop) {set coins += 2}
- {once} [Beg](#shop) {set coins += 2, mood = "low"}
- {needs coins > 99} [Gloat](#shop) {set mood = "smug"}
- [Leave](#street)

## Street

{set copy = 0 - coins} {win}
`);
  expect(variables).toMatchObject({
    coins: { set: ['shop'], read: ['shop', 'street'], values: [8, 10, 11], complete: true },
    mood: { set: ['shop'], read: [], values: ['calm', 'low'], complete: true },
    copy: { set: ['street'], read: [], values: [-11, -10, -8, 0], complete: true },
    idle: { set: [], read: [], values: [false], complete: true },
  });
});

test('an endless counter is said to be incomplete, and spoils no list that is known to be whole', async () => {
  const { turns, lit, far } = await variablesOf(`${vars('turns: 0', 'lit: false', 'far: { start: 0, max: 15000 }')}
## Hall

{far}

- [Wait](#hall) {set turns += 1, lit = true}
- [Walk](#hall) {set far += 100}
- [Leave](#out)

## Out

{win}
`);
  expect([turns.complete, turns.values.slice(0, 50)]).toEqual([false, range(50)]);
  expect([lit.complete, lit.values]).toEqual([true, [false, true]]);
  expect(far.values).toEqual(range(151).map((i) => i * 100));
});

test('a number that overflows unread is not listed as a value', async () => {
  const { n } = await variablesOf(
    `${vars('n: 1')}## A\n\n- [On](#a) {set n = n * 100000000}\n- [Off](#b)\n\n## B\n\n{win}\n`,
  );
  expect([n.values, n.complete]).toEqual([[1, 1e8], false]);
});
