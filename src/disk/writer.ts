import { type Batch, BATCH_BYTES, type FileToWrite, inBatches, writeBatch } from './batch.js';
import { writingThread } from './thread.js';

/** Past this many waiting batches, rendering stops for writing, which keeps memory flat. */
const MOST_WAITING = 100;
/** The batches that the disk thread holds: enough to outlast a slow file's rendering, and few once all are rendered. */
const IN_HAND = { rendering: 28, finishing: 2 };

/** Writes `count` files, which `fileAt` makes in order. Nothing is still being written when it returns or throws. */
export function writeFiles(count: number, fileAt: (index: number) => FileToWrite): void {
  const thread = writingThread(count);
  const waiting: Batch[] = [];
  const writeDownTo = (most: number, inHand: number): void => {
    for (thread?.feed(waiting, inHand); waiting.length > most; thread?.feed(waiting, inHand))
      writeBatch(waiting.shift() as Batch);
  };
  try {
    for (const batch of inBatches(count, fileAt)) {
      waiting.push(batch);
      // Huge pages or pictures must not pile up.
      writeDownTo(thread && batch.bytes.length <= BATCH_BYTES * 8 ? MOST_WAITING : 0, IN_HAND.rendering);
    }
    writeDownTo(0, IN_HAND.finishing);
  } finally {
    thread?.close();
  }
}
