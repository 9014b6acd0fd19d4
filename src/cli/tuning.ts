// A big build runs many functions for a short while each, and Node 20 spends a third of its processor time on
// optimising them. Later versions have a cheaper compiler for such code, and may not know these flags.
import v8 from 'node:v8';
import { MANY_FILES } from '../disk/thread.js';

const LONG_BUILD_MS = 1500;

/** Optimise sooner and less thoroughly, never in the middle of a loop, and let the young heap grow at once. */
const FLAGS = [
  '--ticks-before-optimization=1',
  '--max-inlined-bytecode-size=60',
  '--no-turbo-loop-peeling',
  '--no-allocation-site-pretenuring',
  '--no-use-osr',
  '--semi-space-growth-factor=16',
];

let sparesLoops = false;

export function tuneFor(files: number): void {
  if (files < MANY_FILES || !process.versions.v8.startsWith('11.')) return;
  for (const flag of FLAGS) v8.setFlagsFromString(flag);
  sparesLoops = true;
}

/** A build that proves long has loops that are worth optimising while they run. */
export function retune(): void {
  if (!sparesLoops || performance.now() < LONG_BUILD_MS) return;
  v8.setFlagsFromString('--use-osr');
  sparesLoops = false;
}
