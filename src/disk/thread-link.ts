import type { MessagePort } from 'node:worker_threads';

/** What a big build shares with its disk thread. Jobs go down the port, and a fault's message comes back. */
export interface ThreadLink {
  readonly port: MessagePort;
  readonly signals: Int32Array;
}

/** Positions in `signals`: two flags, and the number of batches that are written. */
export const READY = 0;
export const FAILED = 1;
export const DONE = 2;

/** A job of reading. The other kind of job is a batch to write. */
export interface Reading {
  /** Parted by NUL. */
  readonly files: string;
  /** Holds the position of the latest file that the build has begun a run with. */
  readonly reached: Int32Array;
  /** For each `Run`. */
  readonly replies: MessagePort;
}

/** The position of a run's first file, and its text. */
export type Run = [number, string];
