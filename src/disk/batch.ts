import fs from 'node:fs';
import { attempt } from '../diagnostics/fault.js';

export interface FileToWrite {
  readonly path: string;
  readonly content: string | Uint8Array;
  /** What is at the path now. */
  readonly old?: 'file' | 'other';
}

/** Files packed end to end, which pass between threads without a copy and leave the garbage collector nothing to do. */
export interface Batch {
  readonly bytes: Uint8Array;
  /** Parted by NUL. */
  readonly paths: string;
  /** By file. */
  readonly ends: readonly number[];
  readonly olds: readonly FileToWrite['old'][];
}

export const BATCH_BYTES = 128 * 1024;
/** UTF-8 takes up to this many bytes for each unit of a string. */
const WIDEST = 3;

export const isShared = ({ bytes }: Batch): boolean => bytes.buffer instanceof SharedArrayBuffer;

/**
 * Packs files into batches, in order. A file that might not fit in one has a batch to itself, which is not shared.
 * The garbage collector is blind to the size of shared memory, so that of the batches put in `written` is used again.
 */
export function* inBatches(count: number, fileAt: (index: number) => FileToWrite, written: Batch[]): Generator<Batch> {
  let bytes: Buffer = Buffer.alloc(0);
  let [paths, ends, olds]: [string[], number[], FileToWrite['old'][]] = [[], [], []];
  for (let index = 0, end = 0; index < count; index++) {
    const { path, content, old } = fileAt(index);
    const isText = typeof content === 'string';
    const most = content.length * (isText ? WIDEST : 1);
    if (end + most > bytes.length) {
      if (paths.length) yield { bytes, paths: paths.join('\0'), ends, olds };
      [paths, ends, olds, end] = [[], [], [], 0];
      bytes =
        most > BATCH_BYTES
          ? Buffer.allocUnsafe(Buffer.byteLength(content))
          : Buffer.from(written.pop()?.bytes.buffer ?? new SharedArrayBuffer(BATCH_BYTES));
    }
    if (!isText) bytes.set(content, end);
    end += isText ? bytes.write(content, end) : content.length;
    paths.push(path);
    ends.push(end);
    olds.push(old);
  }
  if (paths.length) yield { bytes, paths: paths.join('\0'), ends, olds };
}

/** Writes one file of a site, unless it has that content already. */
function writeFile(path: string, content: Uint8Array, old: FileToWrite['old']): void {
  if (old === 'file' && fs.readFileSync(path).equals(content)) return;
  // Removing first and then creating afresh means that no link, symbolic or hard, is written through.
  if (old) fs.unlinkSync(path);
  const handle = fs.openSync(path, 'wx');
  try {
    for (let done = 0; done < content.length;) done += fs.writeSync(handle, content, done, content.length - done);
  } finally {
    fs.closeSync(handle);
  }
}

export function writeBatch({ bytes, paths, ends, olds }: Batch): void {
  paths.split('\0').forEach((path, i) => {
    attempt(`write ${path}`, () => writeFile(path, bytes.subarray(i ? ends[i - 1] : 0, ends[i]), olds[i]));
  });
}
