import fs from 'node:fs';

const scratch = Buffer.allocUnsafe(64 * 1024);

/** Reads up to `most` bytes of a regular file, and gives their number, which is less only if there are no more. */
export function readInto(into: Buffer, at: number, most: number, file: string): number {
  const handle = fs.openSync(file, fs.constants.O_RDONLY);
  try {
    return fs.readSync(handle, into, at, most, 0);
  } finally {
    fs.closeSync(handle);
  }
}

/**
 * A regular file's bytes, or nothing if there are more than `most`. They are valid only until the next call: most
 * pages are small, and sharing one buffer spares each a `stat` and an allocation.
 */
export function readBytes(file: string, most: number): Buffer | undefined {
  const length = readInto(scratch, 0, scratch.length, file);
  if (length < scratch.length) return scratch.subarray(0, length);
  return fs.statSync(file).size > most ? undefined : fs.readFileSync(file);
}
