// Finds the programs that tests and scripts use.
import fs from 'node:fs';
import path from 'node:path';

export function findOnPath(...names) {
  const dirs = (process.env.PATH ?? '').split(path.delimiter);
  return names.flatMap((name) => dirs.map((dir) => path.join(dir, name))).find((file) => fs.existsSync(file));
}

export const chromiumPath = process.env.CHROMIUM ?? findOnPath('chromium', 'chromium-browser', 'google-chrome');
