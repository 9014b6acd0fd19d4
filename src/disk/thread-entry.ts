// What the disk thread runs.
import { workerData } from 'node:worker_threads';
import { explain } from '../diagnostics/fault.js';
import { writeBatch } from './batch.js';
import { readRun } from './runs.js';
import {
  claim,
  claimRun,
  DONE,
  FAILED,
  type Offer,
  type Reading,
  READY,
  type Run,
  type ThreadLink,
} from './thread-link.js';

const { port, signals } = workerData as ThreadLink;

function read(job: Reading): void {
  const files = job.files.split('\0');
  for (let number; (number = claimRun(job, files.length)) !== undefined;)
    job.replies.postMessage([number, readRun(files, number)] satisfies Run);
}

function write({ number, batch }: Offer): void {
  if (!claim(signals, number)) return;
  try {
    if (!Atomics.load(signals, FAILED)) writeBatch(batch);
  } catch (error) {
    port.postMessage(explain(error));
    Atomics.store(signals, FAILED, 1);
  }
  Atomics.add(signals, DONE, 1);
  Atomics.notify(signals, DONE);
}

port.on('message', (job: Reading | Offer) => ('files' in job ? read(job) : write(job)));
Atomics.store(signals, READY, 1);
