import { errorCode } from '../diagnostics/fault.js';

export function isRunning(pid: number): boolean {
  try {
    // Signal 0 is never delivered: it only asks whether the process exists.
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}
