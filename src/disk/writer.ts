// Writing a big site takes about as long as rendering it, so a second thread does the one while this does the other.
import os from 'node:os';
import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { Fault } from '../diagnostics/fault.js';
import { packageFile } from '../package-files.js';
import { type Batch, BATCH_BYTES, type FileToWrite, inBatches, writeBatch } from './batch.js';
import { DONE, FAILED, READY, type WriterLink } from './writer-link.js';

/** Fewer files are written sooner than a thread starts. */
const WORTH_A_THREAD = 1500;
/** The batches that the thread has in hand. The rest wait here, where either thread can still take them. */
const IN_HAND = 16;
/** Past this many waiting batches, rendering stops for writing, which keeps memory flat. */
const MOST_WAITING = 100;
const LONGEST_SILENCE = 120_000;

class WritingThread {
  private readonly signals = new Int32Array(new SharedArrayBuffer(12));
  private readonly channel = new MessageChannel();
  private readonly worker: Worker;
  private sent = 0;

  constructor() {
    const link: WriterLink = { port: this.channel.port2, signals: this.signals };
    this.worker = new Worker(packageFile('lib/writer.cjs'), {
      workerData: link,
      transferList: [link.port],
      execArgv: [],
      // It holds next to nothing, and fresh memory is slow to touch.
      resourceLimits: { maxYoungGenerationSizeMb: 3 },
    });
    // A thread that cannot start is never ready, and so is never given anything.
    this.worker.on('error', () => undefined).unref();
  }

  /** Takes from the front of `waiting` as many batches as will keep the thread busy. */
  feed(waiting: Batch[]): void {
    if (Atomics.load(this.signals, FAILED)) this.finish();
    if (!Atomics.load(this.signals, READY)) return;
    for (const batch of waiting.splice(0, IN_HAND - this.sent + Atomics.load(this.signals, DONE))) {
      this.channel.port1.postMessage(batch);
      this.sent++;
    }
  }

  /** Waits until all that was sent is written, and throws any fault of the thread's. */
  private finish(): void {
    for (let done; (done = Atomics.load(this.signals, DONE)) < this.sent;) {
      if (Atomics.wait(this.signals, DONE, done, LONGEST_SILENCE) !== 'timed-out') continue;
      this.sent = done;
      throw new Fault('The disk has stopped answering. Try again, or use another disk.');
    }
    const fault = receiveMessageOnPort(this.channel.port1);
    if (fault) throw new Fault(fault.message as string);
  }

  close(): void {
    try {
      this.finish();
    } finally {
      void this.worker.terminate();
    }
  }
}

let spare: WritingThread | undefined;

/** Says that at least this many files are to be written, so that the thread can start while they are planned. */
export function expectFiles(count: number): void {
  if (count >= WORTH_A_THREAD && os.availableParallelism() > 1) spare ??= new WritingThread();
}

/** Writes `count` files, which `fileAt` makes in order. Nothing is still being written when it returns or throws. */
export function writeFiles(count: number, fileAt: (index: number) => FileToWrite): void {
  expectFiles(count);
  const thread = spare;
  spare = undefined;
  const waiting: Batch[] = [];
  const writeDownTo = (most: number): void => {
    for (thread?.feed(waiting); waiting.length > most; thread?.feed(waiting)) writeBatch(waiting.shift() as Batch);
  };
  try {
    for (const batch of inBatches(count, fileAt)) {
      waiting.push(batch);
      // Huge pages or pictures must not pile up.
      writeDownTo(thread && batch.bytes.length <= BATCH_BYTES * 8 ? MOST_WAITING : 0);
    }
    writeDownTo(0);
  } finally {
    thread?.close();
  }
}
