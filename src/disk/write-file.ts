import fs from 'node:fs';
import { attempt } from '../diagnostics/fault.js';

export interface FileToWrite {
  readonly path: string;
  readonly content: string | Uint8Array;
  /** What is at the path now. */
  readonly old?: 'file' | 'other';
}

/** Writes one file of a site, unless it has that content already. */
export function writeFile({ path, content, old }: FileToWrite): void {
  attempt(`write ${path}`, () => {
    if (old === 'file' && fs.readFileSync(path).equals(typeof content === 'string' ? Buffer.from(content) : content))
      return;
    // Removing first and then creating afresh means that no link, symbolic or hard, is written through.
    if (old) fs.unlinkSync(path);
    fs.writeFileSync(path, content, { flag: 'wx', encoding: 'utf8' });
  });
}
