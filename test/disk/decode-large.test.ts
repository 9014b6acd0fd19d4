import { expect, test } from 'vitest';
import { decode } from '../../src/disk/decode.js';

test('a large UTF-8 file reads as a small one does', () => {
  const lines = 100_000;
  const { text, guessed } = decode(Buffer.from(`\ufeff${'It isn’t 夜 🌙\r\n'.repeat(lines)}`));
  expect([text === 'It isn’t 夜 🌙\n'.repeat(lines), guessed]).toEqual([true, undefined]);
});
