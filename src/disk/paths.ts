import fs from 'node:fs';
import path from 'node:path';
import { Fault } from '../diagnostics/fault.js';

/** The path with every symbolic link resolved, also if its last parts do not exist yet. */
export function realPath(file: string): string {
  let existing = path.resolve(file);
  const rest: string[] = [];
  while (!fs.existsSync(existing) && existing !== path.dirname(existing)) {
    rest.unshift(path.basename(existing));
    existing = path.dirname(existing);
  }
  return path.join(fs.realpathSync.native(existing), ...rest);
}

/** Whether `file` is `dir` or lies in it. Both are real paths. */
export function isWithin(dir: string, file: string): boolean {
  const way = path.relative(dir, file);
  return way !== '..' && !way.startsWith(`..${path.sep}`) && !path.isAbsolute(way);
}

/** Refuses to write to one of `sources`, the real paths that a story is read from, under whatever name. */
export function refuseSource(file: string, sources: readonly string[]): void {
  if (sources.includes(realPath(file)))
    throw new Fault(`${file} is part of the story, so it is not replaced. Choose another name.`);
}
