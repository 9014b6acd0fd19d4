// Thousands of small files are decoded as a few big strings, which the garbage collector never has to move.
import fs from 'node:fs';

/** So many files are read at once. */
export const RUN = 256;
const LARGEST = 16 * 1024;
const NOT_UTF8 = 0xff;

function readInto(buffer: Buffer, at: number, file: string): number {
  try {
    const handle = fs.openSync(file, fs.constants.O_RDONLY);
    try {
      return fs.readSync(handle, buffer, at, LARGEST, 0);
    } finally {
      fs.closeSync(handle);
    }
  } catch {
    // Whoever wants the file reads it again, and reports the fault.
    return LARGEST;
  }
}

/** Reads files that are wanted in a known order. */
export class ReadAhead {
  private readonly buffer = Buffer.allocUnsafeSlow(RUN * (LARGEST + 1));
  private texts: (string | undefined)[] = [];
  private next = 0;

  /** `files` are the real paths of regular files. */
  constructor(private readonly files: readonly string[]) {}

  /** The file's characters, if it is the next in order, small, and in UTF-8. Any other must be read alone. */
  take(file: string): string | undefined {
    if (file !== this.files[this.next]) return undefined;
    const index = this.next++;
    if (index % RUN === 0) this.texts = this.readRun(this.files.slice(index, index + RUN));
    return this.texts[index % RUN];
  }

  private readRun(files: readonly string[]): (string | undefined)[] {
    const { buffer } = this;
    let end = 0;
    for (const file of files) {
      const length = readInto(buffer, end, file);
      if (length < LARGEST) end += length;
      else buffer[end++] = NOT_UTF8;
      buffer[end++] = 0;
    }
    const joined = buffer.toString('utf8', 0, end - 1);
    const texts = joined.split('\0', files.length + 1);
    // A file has a NUL of its own.
    if (texts.length > files.length) return [];
    return joined.includes('\ufffd') ? texts.map((text) => (text.includes('\ufffd') ? undefined : text)) : texts;
  }
}
