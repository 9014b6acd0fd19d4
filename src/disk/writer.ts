import { type Batch, type FileToWrite, inBatches, isShared, writeBatch } from './batch.js';
import { writingThread } from './thread.js';

/** Past this many waiting batches, rendering stops for writing, which keeps memory flat. */
const MOST_WAITING = 128;

/** Writes `count` files, which `fileAt` makes in order. Nothing is still being written when it returns or throws. */
export function writeFiles(count: number, fileAt: (index: number) => FileToWrite): void {
  const thread = writingThread(count);
  const written: Batch[] = [];
  try {
    for (const batch of inBatches(count, fileAt, written)) {
      if (isShared(batch) && thread?.offer(batch)) {
        written.push(...thread.share(MOST_WAITING));
      } else {
        writeBatch(batch);
        if (isShared(batch)) written.push(batch);
      }
    }
    thread?.share(0);
  } finally {
    thread?.close();
  }
}
