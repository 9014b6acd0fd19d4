// A big build runs many functions for a short while each, and Node 20 spends a third of its processor time on
// optimising them. Later versions have a cheaper compiler for such code, and may not know these flags.
import { MANY_FILES, startedThread } from '../disk/thread.js';

const LONG_BUILD_SECONDS = 1.5;

/**
 * Compile sooner and less thoroughly, never in the middle of a loop, and let the young heap grow at once. Each must be
 * safe to change while the compiler is at work: `--max-inlined-bytecode-size`, for one, can abort the process.
 */
const FOR_MANY_FILES = [
  '--baseline-batch-compilation-threshold=0',
  '--ticks-before-optimization=1',
  '--max-inlined-bytecode-size-cumulative=120',
  '--no-turbo-loop-peeling',
  '--no-allocation-site-pretenuring',
  '--no-use-osr',
  '--semi-space-growth-factor=16',
];
/** A build that proves long has loops that are worth optimising while they run. */
const FOR_A_LONG_BUILD = ['--use-osr'];

/** Gives a function to call now and then during a build of so many files, which sets each flag when it is due. */
export function tunerFor(files: number): () => void {
  if (files < MANY_FILES || !process.versions.v8.startsWith('11.')) return () => undefined;
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  const stages = [
    // Once a flag has changed, V8 refuses Node's own compiled code, and a thread takes twice as long to start.
    { isDue: () => startedThread()?.isReady !== false, flags: FOR_MANY_FILES },
    { isDue: () => process.uptime() > LONG_BUILD_SECONDS, flags: FOR_A_LONG_BUILD },
  ];
  return () => {
    if (stages[0]?.isDue()) stages.shift()?.flags.forEach((flag) => setFlagsFromString(flag));
  };
}
