import type { Streams } from './streams.js';

const QUIET_FOR = 500;
const EVERY = 100;

interface ProgressLine {
  readonly show: (status: string) => void;
  readonly clear: () => void;
}

/**
 * One line that rewrites itself. It appears only on a terminal, and only once the work has proved long. Until then
 * the stream is not touched, since opening it takes time.
 */
export function progressLine(streams: Pick<Streams, 'stderr'>): ProgressLine {
  let due = Date.now() + QUIET_FOR;
  let showing = false;
  return {
    show(status): void {
      if (Date.now() < due || !streams.stderr.isTTY || process.env.TERM === 'dumb') return;
      [due, showing] = [Date.now() + EVERY, true];
      streams.stderr.write(`\r${status}…\x1b[K`);
    },
    clear(): void {
      if (showing) streams.stderr.write('\r\x1b[K');
      showing = false;
    },
  };
}
