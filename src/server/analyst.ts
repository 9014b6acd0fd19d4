import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { MessageChannel, Worker } from 'node:worker_threads';
import { explain } from '../diagnostics/fault.js';
import { packageFile } from '../package-files.js';
import type { Answer, Brief, Question } from './analyst-thread.js';

/** The browser fetches the page first, and a burst of saves is analysed once. */
const HEAD_START = 100;
/** How long outdated work may go on. A thread that finishes keeps all that it has read, and one that is stopped does not. */
const GRACE = 1000;

/** Puts questions to the analysis, one at a time. */
export class Analyst {
  /** The last save has not been analysed yet. */
  isChecking = true;
  private worker?: Worker;
  private queue: Promise<unknown> = Promise.resolve();
  private isDue = false;
  private work?: AbortController;

  /** `onChecked` is given only the analysis of the last save. */
  constructor(
    private readonly brief: Brief,
    private readonly onChecked: (answer: Answer) => void,
    private readonly onProgress: (status: string) => void,
  ) {}

  /** If the story `isNew`, the work in hand is outdated. */
  checkSoon(isNew: boolean): void {
    const { work } = this;
    this.isChecking ||= isNew;
    if (isNew && work) setTimeout(() => work.abort(), GRACE);
    if (this.isDue) return;
    this.isDue = true;
    this.queue = this.queue.then(async () => {
      await sleep(HEAD_START);
      this.isDue = false;
      const answer = await this.ask(undefined);
      if (!answer || this.isDue) return;
      this.isChecking = false;
      this.onChecked(answer);
    });
  }

  /** Waits for the analysis of every save so far. */
  async answer(question: NonNullable<Question>): Promise<Answer> {
    for (;;) {
      const turn = this.queue.then(() => (this.isDue ? undefined : this.ask(question)));
      this.queue = turn;
      const answer = await turn;
      if (answer) return answer;
    }
  }

  /** Waits for the analysis of the last save, but no longer than this, and tells whether it is done. */
  async isDoneWithin(milliseconds: number): Promise<boolean> {
    await Promise.race([this.queue, sleep(milliseconds)]);
    return !this.isChecking;
  }

  private hire(): Worker {
    const { port1, port2: progress } = new MessageChannel();
    port1.on('message', (status: string) => this.isChecking && !this.isDue && this.onProgress(status));
    const workerData = { ...this.brief, progress };
    return new Worker(packageFile('lib/analyst.cjs'), { workerData, transferList: [progress] });
  }

  /** Gives nothing if a save cancels it. */
  private async ask(question: Question): Promise<Answer | undefined> {
    const { signal } = (this.work = new AbortController());
    try {
      this.worker ??= this.hire();
      this.worker.postMessage(question);
      return ((await once(this.worker, 'message', { signal })) as [Answer])[0];
    } catch (error) {
      // Unless it was cancelled, the thread has died, perhaps for want of memory. The next save starts another.
      void this.worker?.terminate();
      this.worker = undefined;
      return signal.aborted ? undefined : { fault: explain(error) };
    } finally {
      this.work = undefined;
    }
  }
}
