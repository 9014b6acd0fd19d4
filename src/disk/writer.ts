import os from 'node:os';
import { type PackedFile, writeBatch } from './batch.js';
import { WritingThread } from './thread.js';

export const BATCH_BYTES = 128 * 1024;
/** UTF-8 takes up to this many bytes for each unit of a string. */
const WIDEST = 3;
/** Fewer files are written sooner than a thread starts. */
const MANY_FILES = 1500;

/** What to do at a path, once the bytes that belong there are known. */
export type WriteAction = 'create' | 'replace' | 'keep';

const sharedBuffer = (): Buffer => Buffer.from(new SharedArrayBuffer(BATCH_BYTES));

/** Writes many files, in batches that it shares with a second thread where that pays. */
class Writer {
  private readonly thread?: WritingThread;
  private buffer = sharedBuffer();
  /** Those that the thread has been given, oldest first. */
  private readonly lent: Buffer[] = [];
  private files: PackedFile[] = [];

  constructor(count: number) {
    this.thread = count >= MANY_FILES && os.availableParallelism() > 1 ? new WritingThread() : undefined;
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
    const [buffer, start] = [this.buffer, this.end];
    const end = start + buffer.write(content, start);
    const step = stepFor(buffer.subarray(start, end));
    if (step !== 'keep') this.files.push({ path, end, replaces: step === 'replace' });
  }

  flush(): void {
    const batch = { bytes: this.buffer, files: this.files };
    this.files = [];
    if (!this.thread?.take(batch)) return writeBatch(batch);
    const isOneFree = this.lent.push(this.buffer) > this.thread.waiting;
    this.buffer = isOneFree ? (this.lent.shift() as Buffer) : sharedBuffer();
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
