// What the writing thread runs.
import { workerData } from 'node:worker_threads';
import { explain } from '../diagnostics/fault.js';
import { type Batch, writeBatch } from './batch.js';
import { DONE, FAILED, STARTED, type ThreadLink } from './thread-link.js';

const { port, signals } = workerData as ThreadLink;

function write(batch: Batch): void {
  try {
    if (!Atomics.load(signals, FAILED)) writeBatch(batch);
  } catch (error) {
    port.postMessage(explain(error));
    Atomics.store(signals, FAILED, 1);
  }
  Atomics.add(signals, DONE, 1);
  Atomics.notify(signals, DONE);
}

if (Atomics.compareExchange(signals, STARTED, 0, 1) === 0) port.on('message', write);
