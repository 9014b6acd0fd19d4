import { expect, test } from 'vitest';
import { markedExcerpt } from '../../src/diagnostics/excerpt.js';

test.each([
  ['A ', '{if a b}', ' c'],
  ['- ', '[Go on](#a)', ' now'],
  ['', '[[The Yard]]', '.'],
  ['', '## The Yard', ''],
  ['title: ', 'Eggs:', ' A Tragedy'],
])('after %j, %j is marked', (...parts) => {
  expect(markedExcerpt({ excerpt: parts.join(''), caret: parts[0].length })).toEqual(parts);
});
