import { workerData } from 'node:worker_threads';
import { explain } from '../diagnostics/fault.js';
import { type FileToWrite, writeFile } from './write-file.js';
import { DONE, FAILED, READY, type WriterLink } from './writer-link.js';

const { port, signals } = workerData as WriterLink;

port.on('message', (batch: FileToWrite[]) => {
  try {
    if (!Atomics.load(signals, FAILED)) batch.forEach(writeFile);
  } catch (error) {
    port.postMessage(explain(error));
    Atomics.store(signals, FAILED, 1);
  }
  Atomics.add(signals, DONE, 1);
  Atomics.notify(signals, DONE);
});
Atomics.store(signals, READY, 1);
