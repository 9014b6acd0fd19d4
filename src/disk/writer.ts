import { type Batch, BATCH_BYTES, type FileToWrite, inBatches, writeBatch } from './batch.js';
import { writingThread } from './thread.js';

/** Past this many waiting batches, rendering stops for writing, which keeps memory flat. */
const MOST_WAITING = 100;

/** Writes `count` files, which `fileAt` makes in order. Nothing is still being written when it returns or throws. */
export function writeFiles(count: number, fileAt: (index: number) => FileToWrite): void {
  const thread = writingThread(count);
  const waiting: Batch[] = [];
  const writeDownTo = (most: number): void => {
    for (thread?.feed(waiting); waiting.length > most; thread?.feed(waiting)) writeBatch(waiting.shift() as Batch);
  };
  try {
    for (const batch of inBatches(count, fileAt)) {
      waiting.push(batch);
      // Huge pages or pictures must not pile up.
      writeDownTo(thread && batch.bytes.length <= BATCH_BYTES * 8 ? MOST_WAITING : 0);
    }
    writeDownTo(0);
  } finally {
    thread?.close();
  }
}
