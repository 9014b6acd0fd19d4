import type { MessagePort } from 'node:worker_threads';
import type { Batch } from './batch.js';
import { RUN } from './runs.js';

/** What a big build shares with its disk thread. Jobs go down the port, and a fault's message comes back. */
export interface ThreadLink {
  readonly port: MessagePort;
  readonly signals: Int32Array;
}

/** Positions in `signals`: two flags, how many batches the thread has written, and how many either side has claimed. */
export const READY = 0;
export const FAILED = 1;
export const DONE = 2;
export const CLAIMED = 3;

/** A batch, numbered from 0. It is offered to the thread, and written by whichever side claims it first. */
export interface Offer {
  readonly number: number;
  readonly batch: Batch;
}

/** Batches are claimed in order. */
export const claim = (signals: Int32Array, number: number): boolean =>
  Atomics.compareExchange(signals, CLAIMED, number, number + 1) === number;

/** A job of reading. */
export interface Reading {
  /** Parted by NUL. */
  readonly files: string;
  /** Holds how many runs either side has claimed. */
  readonly claimed: Int32Array;
  /** For each `Run`. */
  readonly replies: MessagePort;
}

/** A run's number, and its text. */
export type Run = [number, string];

/** The number of the next run that nobody is reading, if there is one. */
export function claimRun({ claimed }: Reading, files: number): number | undefined {
  const number = Atomics.add(claimed, 0, 1);
  return number * RUN < files ? number : undefined;
}
