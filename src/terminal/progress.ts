import type { Output } from './streams.js';

const QUIET_FOR = 500;
const EVERY = 100;

interface ProgressLine {
  readonly show: (status: string) => void;
  readonly clear: () => void;
}

/** One line that rewrites itself. It appears only on a terminal, and only once the work has proved long. */
export function progressLine(output: Output): ProgressLine {
  let due = performance.now() + QUIET_FOR;
  let showing = false;
  return {
    show(status): void {
      if (!output.isTTY || process.env.TERM === 'dumb' || performance.now() < due) return;
      [due, showing] = [performance.now() + EVERY, true];
      output.write(`\r${status}…\x1b[K`);
    },
    clear(): void {
      if (showing) output.write('\r\x1b[K');
      showing = false;
    },
  };
}
