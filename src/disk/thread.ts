// Reading and writing are half of a big build, so a second thread shares them.
import os from 'node:os';
import type * as Threads from 'node:worker_threads';
import { Fault } from '../diagnostics/fault.js';
import { packageFile } from '../package-files.js';
import { type Batch, writeBatch } from './batch.js';
import { readRun, RUN } from './runs.js';
import {
  claim,
  CLAIMED,
  claimRun,
  DONE,
  FAILED,
  type Offer,
  type Reading,
  READY,
  type Run,
  type ThreadLink,
} from './thread-link.js';

/** Fewer files are dealt with sooner than a thread starts. */
export const MANY_FILES = 1500;
const LONGEST_SILENCE = 120_000;

/** Loading it takes 4 ms, which a small story would feel. */
const threads = (): typeof Threads => process.getBuiltinModule('node:worker_threads');
const sharedNumbers = (count: number): Int32Array => new Int32Array(new SharedArrayBuffer(count * 4));

class DiskThread {
  private readonly signals = sharedNumbers(4);
  private readonly channel = new (threads().MessageChannel)();
  private readonly worker: Threads.Worker;
  /** Oldest first: the offers that are not known to be claimed, and the batches that the thread has claimed. */
  private readonly open: Offer[] = [];
  private readonly theirs: Batch[] = [];
  private offered = 0;
  private ours = 0;

  constructor() {
    const link: ThreadLink = { port: this.channel.port2, signals: this.signals };
    this.worker = new (threads().Worker)(packageFile('lib/disk.cjs'), {
      workerData: link,
      transferList: [link.port],
      execArgv: [],
      trackUnmanagedFds: false,
      // It holds next to nothing, and fresh memory is slow to touch.
      resourceLimits: { maxYoungGenerationSizeMb: 3 },
    });
    // A thread that cannot start is never ready, and so is never waited for.
    this.worker.on('error', () => undefined).unref();
  }

  get isReady(): boolean {
    return Atomics.load(this.signals, READY) === 1;
  }

  /**
   * Has the thread read files run by run, and gives a function to ask for each run in turn. It never waits: while the
   * run has not come, it reads the next that is unclaimed, or failing that the run itself.
   */
  read(files: readonly string[]): (number: number) => string {
    const { MessageChannel, receiveMessageOnPort } = threads();
    const { port1, port2 } = new MessageChannel();
    const job: Reading = { files: files.join('\0'), claimed: sharedNumbers(1), replies: port2 };
    const runs: (string | undefined)[] = [];
    this.channel.port1.postMessage(job, [port2]);
    return (number) => {
      while (runs[number] === undefined) {
        const reply = receiveMessageOnPort(port1)?.message as Run | undefined;
        const next = reply?.[0] ?? claimRun(job, files.length) ?? number;
        runs[next] = reply?.[1] ?? readRun(files, next);
      }
      if ((number + 1) * RUN >= files.length) port1.close();
      return runs[number];
    };
  }

  /** Offers a shared batch, which `share` may yet take back. False if the thread is not ready for it. */
  offer(batch: Batch): boolean {
    if (Atomics.load(this.signals, FAILED)) this.finish();
    if (!this.isReady) return false;
    const offer: Offer = { number: this.offered++, batch };
    this.open.push(offer);
    this.channel.port1.postMessage(offer);
    return true;
  }

  /** Writes the oldest unclaimed batches here until at most so many are left, and gives back all that are written. */
  share(most: number): Batch[] {
    const written: Batch[] = [];
    while (this.offered - Atomics.load(this.signals, CLAIMED) > most) {
      const { number, batch } = this.open.shift() as Offer;
      if (claim(this.signals, number)) {
        this.ours++;
        writeBatch(batch);
        written.push(batch);
      } else this.theirs.push(batch);
    }
    while (this.open.length && this.open[0].number < Atomics.load(this.signals, CLAIMED))
      this.theirs.push((this.open.shift() as Offer).batch);
    // The thread writes one batch at a time, so only its latest can be unfinished.
    return written.concat(this.theirs.splice(0, this.theirs.length - 1));
  }

  /** Withdraws what is unclaimed, waits for the rest, and throws any fault of the thread's. */
  private finish(): void {
    const claimed = Atomics.exchange(this.signals, CLAIMED, -1);
    for (let done; (done = Atomics.load(this.signals, DONE)) < claimed - this.ours;) {
      if (Atomics.wait(this.signals, DONE, done, LONGEST_SILENCE) === 'timed-out')
        throw new Fault('The disk has stopped answering. Try again, or use another disk.');
    }
    const fault = threads().receiveMessageOnPort(this.channel.port1);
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

let started: DiskThread | undefined;

/** Says that a build has at least this many files, so that the thread is ready by the time that it is wanted. */
export function expectFiles(count: number): void {
  if (count >= MANY_FILES && os.availableParallelism() > 1) started ??= new DiskThread();
}

export const startedThread = (): DiskThread | undefined => started;

/** A thread to write so many files, if that pays. The caller closes it. */
export function writingThread(files: number): DiskThread | undefined {
  expectFiles(files);
  const thread = started;
  started = undefined;
  return thread;
}
