import { readRun, RUN, textsOf } from './runs.js';
import { startedThread } from './thread.js';

/** Reads files that are wanted in a known order. This thread starts at the first, and any disk thread at the last. */
export class ReadAhead {
  private readonly fromThread: ((from: number) => string | undefined) | undefined;
  private texts: (string | undefined)[] = [];
  private next = 0;

  /** `files` are the real paths of regular files. */
  constructor(private readonly files: readonly string[]) {
    this.fromThread = startedThread()?.readBackwards(files);
  }

  /** The file's characters, if it is the next in order, small, and in UTF-8. Any other must be read alone. */
  take(file: string): string | undefined {
    if (file !== this.files[this.next]) return undefined;
    const index = this.next++;
    if (index % RUN === 0) {
      const files = this.files.slice(index, index + RUN);
      this.texts = textsOf(this.fromThread?.(index) ?? readRun(files), files.length);
    }
    return this.texts[index % RUN];
  }
}
