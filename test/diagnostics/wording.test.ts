import { expect, test } from 'vitest';
import { quote } from '../../src/diagnostics/wording.js';

test('a long quotation is never cut inside a character', () => {
  expect(quote('🌙'.repeat(40))).toBe(`"${'🌙'.repeat(28)}…"`);
});
