import fs from 'node:fs';
import path from 'node:path';
import { attempt } from '../diagnostics/fault.js';
import { readBytes } from './read-bytes.js';

export interface SourceEntry {
  readonly name: string;
  /** `other` is whatever must not be read: a device, a pipe, or a link that leads nowhere. */
  readonly kind: 'file' | 'directory' | 'other';
  /** For a symbolic link, the real path that it leads to, or its own if it leads nowhere. */
  readonly target?: string;
}

/** Where a story's files come from. Paths are real ones. */
export interface Sources {
  list(dir: string): readonly SourceEntry[];
  /** Its text if that needs no decoding, or bytes that are valid until the next call. Nothing if there are too many. */
  read(file: string, mostBytes: number): Buffer | string | undefined;
}

export const kindOf = (entry: fs.Dirent | fs.Stats): SourceEntry['kind'] =>
  entry.isFile() ? 'file' : entry.isDirectory() ? 'directory' : 'other';

function linkIn(dir: string, name: string): SourceEntry {
  const link = path.join(dir, name);
  try {
    const target = fs.realpathSync.native(link);
    return { name, kind: kindOf(fs.statSync(target)), target };
  } catch {
    return { name, kind: 'other', target: link };
  }
}

export const DISK: Sources = {
  list: (dir) =>
    attempt(`read ${dir}`, () => fs.readdirSync(dir, { withFileTypes: true })).map((entry) =>
      entry.isSymbolicLink() ? linkIn(dir, entry.name) : { name: entry.name, kind: kindOf(entry) },
    ),
  read: (file, mostBytes) => attempt(`read ${file}`, () => readBytes(file, mostBytes)),
};
