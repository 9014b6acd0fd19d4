// Thousands of small files are decoded as a few big strings, which the garbage collector never has to move.
import { readInto } from './read-bytes.js';

/** So many files are read at once. */
export const RUN = 256;
const LARGEST = 16 * 1024;
const NOT_UTF8 = 0xff;

let buffer: Buffer | undefined;

function tryToRead(into: Buffer, at: number, file: string): number {
  try {
    return readInto(into, at, LARGEST, file);
  } catch {
    // Whoever wants the file reads it again, and reports the fault.
    return LARGEST;
  }
}

/** The texts of one run of regular files, counted from 0, parted by NUL. That of a large or unreadable one is spoilt. */
export function readRun(files: readonly string[], number: number): string {
  buffer ??= Buffer.allocUnsafeSlow(RUN * (LARGEST + 1));
  let end = 0;
  for (const file of files.slice(number * RUN, (number + 1) * RUN)) {
    const length = tryToRead(buffer, end, file);
    if (length < LARGEST) end += length;
    else buffer[end++] = NOT_UTF8;
    buffer[end++] = 0;
  }
  return buffer.toString('utf8', 0, end - 1);
}

/** Parts a run of so many files, and leaves out any that must be read alone. */
export function textsOf(run: string, files: number): (string | undefined)[] {
  const texts = run.split('\0', files + 1);
  // A file has a NUL of its own.
  if (texts.length > files) return [];
  return run.includes('\ufffd') ? texts.map((text) => (text.includes('\ufffd') ? undefined : text)) : texts;
}
