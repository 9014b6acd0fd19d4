import type { MessagePort } from 'node:worker_threads';

/** What a build shares with its writing thread. Batches of files go down the port, and a fault's message comes back. */
export interface WriterLink {
  readonly port: MessagePort;
  readonly signals: Int32Array;
}

/** Positions in `signals`: two flags, and the number of batches that are finished. */
export const READY = 0;
export const FAILED = 1;
export const DONE = 2;
