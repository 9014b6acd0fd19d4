// What the disk thread runs.
import { workerData } from 'node:worker_threads';
import { explain } from '../diagnostics/fault.js';
import { writeBatch } from './batch.js';
import { readRun, RUN } from './runs.js';
import { claim, DONE, FAILED, type Offer, type Reading, READY, type Run, type ThreadLink } from './thread-link.js';

const { port, signals } = workerData as ThreadLink;

function read({ files, reached, replies }: Reading): void {
  const all = files.split('\0');
  for (let from = Math.floor((all.length - 1) / RUN) * RUN; from > Atomics.load(reached, 0); from -= RUN)
    replies.postMessage([from, readRun(all.slice(from, from + RUN))] satisfies Run);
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
