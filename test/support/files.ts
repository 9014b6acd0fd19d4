import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';

/** A path that does not exist yet, in a directory that goes when the test ends. */
export function scratch(name = 'out') {
  const dir = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'turnto-')));
  onTestFinished(() => fs.rmSync(dir, { recursive: true, force: true }));
  return path.join(dir, name);
}

export function write(dir, files) {
  fs.mkdirSync(dir, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    fs.writeFileSync(path.join(dir, name), content);
  }
  return dir;
}

export const folder = (files, name = 'tale') => write(scratch(name), files);
export const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');

export const listFiles = (dir) =>
  fs
    .readdirSync(dir, { recursive: true })
    .filter((name) => fs.lstatSync(path.join(dir, name)).isFile())
    .map((name) => name.replaceAll(path.sep, '/'))
    .sort();

/** Every file's bytes, by name. */
export const snapshot = (dir) =>
  Object.fromEntries(listFiles(dir).map((name) => [name, fs.readFileSync(path.join(dir, name), 'latin1')]));
