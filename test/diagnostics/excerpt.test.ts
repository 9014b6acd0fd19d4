import { expect, test } from 'vitest';
import { markedExcerpt } from '../../src/diagnostics/excerpt.js';
import { finding } from '../../src/diagnostics/finding.js';

test.each([
  ['A ', '{if a b}', ' c'],
  ['- ', '[Go on](#a)', ' now'],
  ['', '[[The Yard]]', '.'],
  ['', '## The Yard', ''],
  ['title: ', 'Eggs:', ' A Tragedy'],
])('after %j, %j is marked', (...parts) => {
  const place = { source: { file: 'story.md', text: parts.join('') }, offset: parts[0].length };
  expect(markedExcerpt(finding('syntax', '', place))).toEqual(parts);
});
