import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { Fault } from '../diagnostics/fault.js';
import { packageFile } from '../package-files.js';
import type { Answer, Question, Questions } from './analyst-thread.js';
import type { StoryAddress } from './edited-folder.js';

/** A thread that is stopped loses its caches, so one that is at work gets this long to finish. In milliseconds. */
const GRACE = 1500;

/** Puts questions to the analysis of one story, one at a time. */
export class Analyst {
  private worker?: Worker;
  private busy?: Promise<unknown>;

  constructor(private readonly address: StoryAddress) {}

  get isBusy(): boolean {
    return this.busy !== undefined;
  }

  /** Waits a little for the question under way, and then gives up on it. */
  async makeWay(): Promise<void> {
    const { busy } = this;
    if (busy) await Promise.race([busy, sleep(GRACE, undefined, { ref: false })]);
    if (busy && busy === this.busy) this.stop();
    await busy;
  }

  /** Gives nothing if the thread is stopped first. It must not be busy. */
  async ask<Name extends keyof Questions>(
    ...question: Extract<Question, [Name, ...unknown[]]> & [Name, ...unknown[]]
  ): Promise<Awaited<ReturnType<Questions[Name]>> | undefined> {
    const worker = (this.worker ??= new Worker(packageFile('lib/editor.cjs'), { workerData: this.address }));
    const answered = new Promise<Answer>((resolve) => {
      // It may die for want of memory. The next question starts another.
      const end = (answer: Answer): void => {
        if (this.worker === worker) this.worker = undefined;
        resolve(answer);
      };
      worker.removeAllListeners('error').removeAllListeners('exit');
      worker.once('message', resolve).on('error', (error) => end({ fault: error.message }));
      worker.on('exit', () => end({})).postMessage(question);
    }).finally(() => (this.busy = undefined));
    this.busy = answered;
    const { value, fault } = await answered;
    if (fault) throw new Fault(fault);
    return value as Awaited<ReturnType<Questions[Name]>> | undefined;
  }

  stop(): void {
    void this.worker?.terminate();
    this.worker = undefined;
  }
}
