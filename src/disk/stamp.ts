import fs from 'node:fs';

/** What the disk says of a file without reading it. */
export interface Stamp {
  readonly key: string;
  /** It was written so lately that another write could leave the key as it is: some disks count in seconds. */
  readonly isYoung: boolean;
  /** It is absent, empty or cut off at the end of a block, as a file is for a moment while it is saved. */
  readonly seemsUnfinished: boolean;
}

/** How long a disk's clock may stand still, in milliseconds. */
const TICK = { fine: 30, coarse: 2500 };
const BLOCK = 4096;

export function statOf(file: string): fs.Stats | undefined {
  try {
    return fs.statSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function stampOf(file: string): Stamp {
  const stats = statOf(file);
  if (!stats?.isFile()) return { key: '', isYoung: false, seemsUnfinished: true };
  const { ino, size, mtimeMs, ctimeMs } = stats;
  const isYoung = Math.abs(Date.now() - mtimeMs) < (mtimeMs % 1000 ? TICK.fine : TICK.coarse);
  return { key: [ino, size, mtimeMs, ctimeMs].join(), isYoung, seemsUnfinished: size % BLOCK === 0 };
}
