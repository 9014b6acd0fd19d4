import { describe } from 'vitest';

export { findOnPath } from '../../scripts/programs.js';

/** `describe` for tests that need a program: without it they fail in CI, and elsewhere are skipped loudly. */
export function describeWith(found, what) {
  return (name, body) => {
    if (found) return describe(name, body);
    if (process.env.CI === 'true') throw new Error(`"${name}" needs ${what}.`);
    process.stderr.write(`\n!!! SKIPPED "${name}": it needs ${what}. !!!\n`);
    return describe.skip(name, body);
  };
}
