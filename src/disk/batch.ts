import fs from 'node:fs';
import { attempt } from '../diagnostics/fault.js';

export interface PackedFile {
  readonly path: string;
  /** Where its content ends in the batch. It starts where the file before it ends. */
  readonly end: number;
  /** Something is at the path now. */
  readonly replaces: boolean;
}

/** Files packed end to end, which pass between threads without a copy. */
export interface Batch {
  readonly bytes: Uint8Array;
  readonly files: readonly PackedFile[];
}

function writeFile({ path, replaces }: PackedFile, content: Uint8Array): void {
  // Removing first and then creating afresh means that no link, symbolic or hard, is written through.
  if (replaces) fs.unlinkSync(path);
  const handle = fs.openSync(path, 'wx');
  try {
    for (let done = 0; done < content.length;) done += fs.writeSync(handle, content, done, content.length - done);
  } finally {
    fs.closeSync(handle);
  }
}

export function writeBatch({ bytes, files }: Batch): void {
  let start = 0;
  for (const file of files) {
    attempt(`write ${file.path}`, () => writeFile(file, bytes.subarray(start, file.end)));
    start = file.end;
  }
}
