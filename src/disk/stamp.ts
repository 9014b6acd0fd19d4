import fs from 'node:fs';

/** What the disk says of a file without reading it. */
export interface Stamp {
  readonly key: string;
  /** It was written so lately that another write could leave the key as it is: some disks count in seconds. */
  readonly isYoung: boolean;
  /** It is empty or absent, as a file is for a moment while many editors save it. */
  readonly isBlank: boolean;
}

const COARSEST_CLOCK = 2500;

export function statOf(file: string): fs.Stats | undefined {
  try {
    return fs.statSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function stampOf(file: string): Stamp {
  const stats = statOf(file);
  if (!stats?.isFile()) return { key: '', isYoung: false, isBlank: true };
  const { ino, size, mtimeMs, ctimeMs } = stats;
  const isYoung = Math.abs(Date.now() - mtimeMs) < COARSEST_CLOCK;
  return { key: [ino, size, mtimeMs, ctimeMs].join(), isYoung, isBlank: !size };
}
