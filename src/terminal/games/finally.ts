import { errorCode, explain } from '../../diagnostics/fault.js';
import { complain } from '../streams.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

/**
 * `try … finally` that also holds when a signal or a closed pipe ends the process. `finish` runs exactly once, and must
 * not wait for anything.
 */
export async function withFinally<Result>(work: () => Promise<Result>, finish: () => void): Promise<Result> {
  function finishNow(): void {
    try {
      finish();
    } finally {
      // Only now, so that a second Ctrl-C cannot cut a save short.
      process.off('exit', finishDying);
      for (const signal of SIGNALS) process.off(signal, passOn);
    }
  }

  function finishDying(): void {
    try {
      finishNow();
    } catch (error) {
      process.exitCode = 2;
      if (errorCode(error) !== 'EIO') complain(process.stderr, explain(error));
    }
  }

  // A shell stops a script's loop only if the program dies of the signal itself.
  function passOn(signal: NodeJS.Signals): void {
    finishDying();
    process.kill(process.pid, signal);
  }

  process.prependListener('exit', finishDying);
  for (const signal of SIGNALS) process.prependListener(signal, passOn);
  try {
    return await work();
  } finally {
    finishNow();
  }
}
