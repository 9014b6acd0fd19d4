// The list by which a build knows its own files from the user's.
import fs from 'node:fs';
import path from 'node:path';
import { attempt, Fault } from '../diagnostics/fault.js';
import { decode } from './decode.js';
import { replaceFile } from './replace-file.js';

export const FILE_LIST = '.turnto-files';
const HEADER = '# turnto-files 1: turnto wrote these files, and removes those that a later build does not need.\n';
const LEADS_OUTSIDE = /^\/|(?:^|[\\/])\.{0,2}(?:[\\/]|$)|\0/i;

/** The listed paths that lie within the directory, or nothing if it has no list. */
export function readFileList(dir: string): string[] | undefined {
  const file = path.join(dir, FILE_LIST);
  const stats = attempt(`read ${file}`, () => fs.lstatSync(file, { throwIfNoEntry: false }));
  if (!stats) return undefined;
  if (!stats.isFile()) throw new Fault(`${file} is not an ordinary file. Remove it, and build with --force.`);
  const { text } = decode(attempt(`read ${file}`, () => fs.readFileSync(file)));
  return text
    .split('\n')
    .filter((line) => !line.startsWith('# turnto-files') && line !== FILE_LIST && !LEADS_OUTSIDE.test(line));
}

export function writeFileList(dir: string, paths: readonly string[]): void {
  const file = path.join(dir, FILE_LIST);
  const text = `${HEADER}${paths.join('\n')}\n`;
  if (!fs.existsSync(file) || fs.readFileSync(file, 'utf8') !== text) replaceFile(file, text);
}
