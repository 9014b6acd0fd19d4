import type { MessagePort } from 'node:worker_threads';

/** What a big build shares with its writing thread. Batches go down the port, and a fault's message comes back. */
export interface ThreadLink {
  readonly port: MessagePort;
  readonly signals: Int32Array;
}

/** Positions in `signals`: two flags, and how many batches the thread has finished with. */
export const READY = 0;
export const FAILED = 1;
export const DONE = 2;
