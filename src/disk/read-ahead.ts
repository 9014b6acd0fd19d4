import { readRun, RUN, textsOf } from './runs.js';
import { startedThread } from './thread.js';

/** Reads files that are wanted in a known order. A disk thread, if there is one, reads most of them. */
export class ReadAhead {
  private readonly runAt: (number: number) => string;
  private texts: (string | undefined)[] = [];
  private next = 0;

  /** `files` are the real paths of regular files. */
  constructor(private readonly files: readonly string[]) {
    this.runAt = startedThread()?.read(files) ?? ((number) => readRun(files, number));
  }

  /** The file's characters, if it is the next in order, small, and in UTF-8. Any other must be read alone. */
  take(file: string): string | undefined {
    if (file !== this.files[this.next]) return undefined;
    const index = this.next++;
    if (index % RUN === 0) this.texts = textsOf(this.runAt(index / RUN), Math.min(RUN, this.files.length - index));
    return this.texts[index % RUN];
  }
}
