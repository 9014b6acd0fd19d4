import { createRequire } from 'node:module';
import { packageFile } from '../package-files.js';

/** The server is a bundle of its own, so that no other command has to load it. It runs until the editor ends it. */
export function run(): number {
  const server = packageFile('lib/editor.cjs');
  createRequire(server)(server);
  return 0;
}
