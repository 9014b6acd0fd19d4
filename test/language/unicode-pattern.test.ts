import { expect, test } from 'vitest';
import { UnicodePattern } from '../../src/language/unicode-pattern.js';
import { range } from '../support/stories.js';

test.each(['L', 'M', 'N'])('the quick form of \\p{%s} agrees with the real one on every character', (name) => {
  const source = `[\\p{${name}}]`;
  const [quick, real] = [new UnicodePattern(source), new RegExp(source, 'u')];
  const characters = range(0x20000).map((code) => String.fromCodePoint(code));
  expect(characters.filter((each) => quick.test(each) !== real.test(each))).toEqual([]);
});
