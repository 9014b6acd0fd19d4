import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { attempt, Fault } from '../diagnostics/fault.js';
import { isRunning, pause } from './process.js';

const MINUTE = 60_000;
/** A claim this old is a leftover, even if some other process now has its number. */
const LONGEST_HOLD = 30 * MINUTE;

/** The number of another live process with a claim. Dead claims are cleared away. */
function rival(dir: string, prefix: string): number | undefined {
  for (const name of fs.readdirSync(dir)) {
    const pid = name.startsWith(prefix) ? Number(name.slice(prefix.length)) : NaN;
    if (!Number.isInteger(pid) || pid === process.pid) continue;
    const age = Date.now() - (fs.lstatSync(path.join(dir, name), { throwIfNoEntry: false })?.mtimeMs ?? 0);
    if (isRunning(pid) && age < Math.min(LONGEST_HOLD, os.uptime() * 1000)) return pid;
    fs.rmSync(path.join(dir, name), { force: true });
  }
  return undefined;
}

/**
 * Runs `work` while no other process does so under the same `dir` and `prefix`. Each process files its own claim and
 * then looks for others, so a dead one blocks nothing and no two can take over the same stale lock.
 */
export function withLock<Result>(dir: string, prefix: string, work: () => Result): Result {
  const claim = path.join(dir, prefix + process.pid);
  const deadline = Date.now() + MINUTE;
  try {
    attempt(`write in ${dir}`, () => {
      for (;;) {
        fs.rmSync(claim, { force: true });
        fs.writeFileSync(claim, '', { flag: 'wx' });
        const pid = rival(dir, prefix);
        if (pid === undefined) return;
        fs.rmSync(claim);
        if (Date.now() > deadline) {
          throw new Fault(`Another turnto (process ${pid}) is writing in ${dir}. Try again when it has finished.`);
        }
        pause(10 + Math.random() * 80);
      }
    });
    return work();
  } finally {
    fs.rmSync(claim, { force: true });
  }
}
