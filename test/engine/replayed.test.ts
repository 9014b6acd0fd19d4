import { expect, test } from 'vitest';
import { replay, replayed } from '../../src/engine/replayed.js';
import { examine, FERRY, vars } from '../support/stories.js';

const VAULT = `${vars('gold: 0')}## Hall

- [Dig](#hall) {set gold = 1d6}
- {needs gold > 4} [Pay](#vault)

## Vault

{win}
`;
const dig = (rolls) => [{ page: 'hall', choice: 1 }, { page: 'hall', choice: 2, rolls }, { page: 'vault' }];

test('a route that is no real game is refused', async () => {
  const { story } = (await examine(VAULT)).facts;
  expect(() => replay(story, dig([5]))).not.toThrow();
  for (const rolls of [[4], [7], [5, 5], undefined]) expect(() => replay(story, dig(rolls))).toThrow('step 2 ');
  expect(() => replay(story, [{ page: 'hall', choice: 1 }, { page: 'vault' }])).toThrow('step 2 ');
  expect(() => replay(story, [{ page: 'vault' }])).toThrow('step 1 ');
});

test('so it is in a story of plain pages', async () => {
  const { facts } = await examine(FERRY);
  const [first, last] = facts.win();
  expect(() => replay(facts.story, [{ ...first, choice: 2 }, last])).toThrow('step 2 ');
});

test('the facts give no such route', async () => {
  const { facts } = await examine(VAULT);
  expect(replayed({ ...facts, win: () => dig([1]) }).win).toThrow('cannot be played');
});
