import v8 from 'node:v8';

const MANY_FILES = 1500;

/**
 * A big build runs many functions for a short while each. Node 20 then spends a third of its processor time on
 * optimising them, most of that on inlining large ones, and grows its heap too timidly. Later versions have a cheaper
 * compiler for such code, and may not know these flags.
 */
export function tuneFor(files: number): void {
  if (files < MANY_FILES || !process.versions.v8.startsWith('11.')) return;
  v8.setFlagsFromString('--max-inlined-bytecode-size=60');
  v8.setFlagsFromString('--semi-space-growth-factor=16');
}
