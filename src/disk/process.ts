import fs from 'node:fs';
import { errorCode } from '../diagnostics/fault.js';

/** A killed process that nothing has waited for still answers to its number. Containers often have such. */
function isZombie(pid: number): boolean {
  try {
    return /\) Z [^)]*$/.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

export function isRunning(pid: number): boolean {
  try {
    // Signal 0 is never delivered: it only asks whether the process exists.
    return pid > 0 && process.kill(pid, 0) && !isZombie(pid);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
