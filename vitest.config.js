import os from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Loading and warming the source again for each file would add a tenth.
    isolate: false,
    unstubEnvs: true,
    setupFiles: ['test/support/setup.ts'],
    // Many tests mostly wait for a browser or a watcher, so there is one more worker than cores.
    maxWorkers: Math.min(8, os.availableParallelism() + 1),
  },
});
