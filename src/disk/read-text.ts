import fs from 'node:fs';
import { attempt, Fault } from '../diagnostics/fault.js';
import { decode } from './decode.js';

const LARGEST = 256 * 1024 * 1024;

/** The text of a file that the user named. A device or a pipe is refused, since reading one may never end. */
export function readText(file: string): string {
  return attempt(`read ${file}`, () => {
    const found = fs.statSync(file);
    if (!found.isFile()) throw new Fault(`Cannot read ${file}: it is not an ordinary file. Check the path.`);
    if (found.size > LARGEST) throw new Fault(`Cannot read ${file}: it is larger than 256 MB. Check the path.`);
    return decode(fs.readFileSync(file)).text;
  });
}
