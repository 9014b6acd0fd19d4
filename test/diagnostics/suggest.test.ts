import { expect, test } from 'vitest';
import { suggester } from '../../src/diagnostics/suggest.js';
import { range } from '../support/stories.js';

test.each([
  ['kye', 'key'],
  ['COINS', 'coins'],
  ['valt', 'the-vault'],
  ['dragon', undefined],
  ['x', undefined],
])('%s suggests %s', (wrong, right) => {
  expect(suggester(['key', 'coins', 'the-vault', 'n'])(wrong)).toBe(right);
});

test('one-letter slips are still found after thousands of searches', () => {
  const nearest = suggester(range(5000).map((i) => `room-${i}`));
  expect(range(5000).filter((i) => nearest(`rom-${i}`) !== `room-${i}`)).toEqual([]);
});
