import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { explain } from '../diagnostics/fault.js';
import { packageFile } from '../package-files.js';
import type { Answer, Brief, Question } from './analyst-thread.js';

/** The browser fetches the page first, and a burst of saves is analysed once. */
const HEAD_START = 100;

/** Puts questions to the analysis, one at a time. */
export class Analyst {
  private worker?: Worker;
  private queue: Promise<unknown> = Promise.resolve();
  private isDue = false;

  /** `onChecked` is told whether the story has been saved again since. */
  constructor(
    private readonly brief: Brief,
    private readonly onChecked: (answer: Answer, isOutdated: boolean) => void,
  ) {}

  checkSoon(): void {
    if (this.isDue) return;
    this.isDue = true;
    this.queue = this.queue.then(async () => {
      await sleep(HEAD_START);
      this.isDue = false;
      const answer = await this.ask(undefined);
      this.onChecked(answer, this.isDue);
    });
  }

  /** Waits for the analysis of every save so far. */
  reportFile(story: string, file: string): Promise<Answer> {
    const answer = this.queue.then(() => this.ask({ story, file }));
    this.queue = answer;
    return answer;
  }

  private async ask(question: Question): Promise<Answer> {
    try {
      this.worker ??= new Worker(packageFile('lib/analyst.cjs'), { workerData: this.brief });
      this.worker.postMessage(question);
      return ((await once(this.worker, 'message')) as [Answer])[0];
    } catch (error) {
      // The thread has died, perhaps for want of memory. The next save starts another.
      this.worker = undefined;
      return { fault: explain(error) };
    }
  }
}
