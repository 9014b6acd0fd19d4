// Installs what is missing and compiles, so that `npm start` and `npm test` work on a fresh clone.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

process.chdir(path.join(import.meta.dirname, '..'));
const read = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));

const { packages } = read('package-lock.json');
const installed = Object.entries(packages).every(([dir, { version, optional }]) => {
  const manifest = `${dir}/package.json`;
  return !dir || optional || (fs.existsSync(manifest) && read(manifest).version === version);
});

if (!installed) {
  // On Windows npm is a script that only a shell can start.
  const { status } = spawnSync('npm ci --include=dev --no-audit --no-fund', { stdio: 'inherit', shell: true });
  if (status !== 0) process.exit(status ?? 1);
}
await import('./bundle.js');
