import os from 'node:os';
import { type PackedFile, writeBatch } from './batch.js';
import { MOST_WAITING, WritingThread } from './thread.js';

export const BATCH_BYTES = 128 * 1024;
/** UTF-8 takes up to this many bytes for each unit of a string. */
const WIDEST = 3;
/** Fewer files are written sooner than a thread starts. */
const MANY_FILES = 1500;

/** What to do at a path, once the bytes that belong there are known. */
export type WriteAction = 'create' | 'replace' | 'keep';

/** Writes many files, in batches that it shares with a second thread where that pays. */
class Writer {
  private readonly thread?: WritingThread;
  /** Used in turn. There is one more than the thread can hold, so the next is always free. */
  private readonly buffers: Buffer[];
  private turn = 0;
  private files: PackedFile[] = [];

  constructor(count: number) {
    this.thread = count >= MANY_FILES && os.availableParallelism() > 1 ? new WritingThread() : undefined;
    const length = this.thread ? MOST_WAITING + 1 : 1;
    this.buffers = Array.from({ length }, () => Buffer.from(new SharedArrayBuffer(BATCH_BYTES)));
  }

  /** The bytes that `stepFor` is shown are valid only until it returns. */
  add(path: string, content: string | Uint8Array, stepFor: (bytes: Uint8Array) => WriteAction): void {
    const isText = typeof content === 'string';
    const most = content.length * (isText ? WIDEST : 1);
    if (!isText || most > BATCH_BYTES) {
      const bytes = isText ? Buffer.from(content) : content;
      const step = stepFor(bytes);
      if (step !== 'keep') writeBatch({ bytes, files: [{ path, end: bytes.length, replaces: step === 'replace' }] });
      return;
    }
    if (this.end + most > BATCH_BYTES) this.flush();
    const [buffer, start] = [this.buffers[this.turn], this.end];
    const end = start + buffer.write(content, start);
    const step = stepFor(buffer.subarray(start, end));
    if (step !== 'keep') this.files.push({ path, end, replaces: step === 'replace' });
  }

  flush(): void {
    const batch = { bytes: this.buffers[this.turn], files: this.files };
    this.files = [];
    if (this.thread?.take(batch)) this.turn = (this.turn + 1) % this.buffers.length;
    else writeBatch(batch);
  }

  close(): void {
    this.thread?.close();
  }

  private get end(): number {
    return this.files.at(-1)?.end ?? 0;
  }
}

/** Has `work` add about `count` files. Nothing is still being written when it returns or throws. */
export function writeFiles(count: number, work: (writer: Pick<Writer, 'add'>) => void): void {
  const writer = new Writer(count);
  try {
    work(writer);
    writer.flush();
  } finally {
    writer.close();
  }
}
