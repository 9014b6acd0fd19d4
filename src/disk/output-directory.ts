// Writing a site without harming anything of the user's.
import fs from 'node:fs';
import path from 'node:path';
import { attempt, Fault } from '../diagnostics/fault.js';
import { FILE_LIST, readFileList, writeFileList } from './file-list.js';
import { withLock } from './lock.js';
import { isWithin, realPath } from './paths.js';
import { writeFiles } from './writer.js';

/** A file whose name is known before its content is made. `path` is relative, with forward slashes. */
interface PlannedFile {
  readonly path: string;
  readonly content: () => string | Uint8Array;
}

interface WriteOptions {
  /** Lets it write in a directory that it did not make. */
  readonly force?: boolean;
  readonly onProgress?: (done: number, all: number) => void;
}

const LOCK = '.turnto-lock-';
const UNFINISHED_LIST = `.${FILE_LIST}.turnto-`;
const isOurs = (name: string): boolean => name.startsWith(LOCK) || name.startsWith(UNFINISHED_LIST);
const parentOf = (file: string): string => file.slice(0, Math.max(0, file.lastIndexOf('/')));

/** Refuses a directory that is or holds one of `sources`, which are real paths. */
export function guardSources(out: string, sources: Iterable<string>): void {
  const dir = realPath(out);
  const start = dir.toLowerCase();
  for (const source of sources) {
    if (source.slice(0, dir.length).toLowerCase() !== start || !isWithin(dir, source)) continue;
    throw new Fault(
      `${out} holds the story or one of its files, so the site cannot go there. Choose another directory with --out.`,
    );
  }
}

/** What is in the output directory, read once and never through a symbolic link. */
class Existing {
  private readonly listings = new Map<string, Map<string, fs.Dirent>>();

  private readonly isEmpty: boolean;

  constructor(private readonly root: string) {
    this.isEmpty = [...this.list('').keys()].every(isOurs);
  }

  at(file: string): fs.Dirent | undefined {
    // On a first build there is nothing, and every file is asked about twice.
    if (this.isEmpty) return undefined;
    return this.list(parentOf(file)).get(file.slice(file.lastIndexOf('/') + 1));
  }

  private list(dir: string): Map<string, fs.Dirent> {
    let listing = this.listings.get(dir);
    if (!listing) {
      const full = path.join(this.root, dir);
      const entries =
        !dir || this.at(dir)?.isDirectory()
          ? attempt(`read ${full}`, () => fs.readdirSync(full, { withFileTypes: true }))
          : [];
      this.listings.set(dir, (listing = new Map(entries.map((entry) => [entry.name.normalize(), entry]))));
    }
    return listing;
  }
}

/** Outermost first. */
function directoriesOf(files: readonly string[]): string[] {
  const dirs = new Set<string>();
  for (const file of files) for (let dir = parentOf(file); dir && !dirs.has(dir); dir = parentOf(dir)) dirs.add(dir);
  return [...dirs].sort();
}

function refuseObstacles(
  out: string,
  planned: readonly string[],
  dirs: readonly string[],
  listed: ReadonlySet<string>,
  existing: Existing,
  force: boolean,
): void {
  const refuse = (name: string, what: string): never => {
    throw new Fault(
      `${path.join(out, name)} is ${what}, and is in the way of the site. Move it, or choose another directory with --out.`,
    );
  };
  for (const dir of dirs) {
    const entry = existing.at(dir);
    if (entry && !entry.isDirectory() && !listed.has(dir))
      refuse(dir, entry.isSymbolicLink() ? 'a symbolic link' : 'a file');
  }
  for (const file of planned) {
    const entry = existing.at(file);
    if (entry?.isDirectory()) refuse(file, 'a directory');
    if (entry && !listed.has(file) && !force) refuse(file, 'a file that turnto did not write (--force replaces it)');
  }
}

function removeStale(out: string, stale: readonly string[], existing: Existing): void {
  for (const file of stale) {
    const full = path.join(out, file);
    if (existing.at(file)?.isDirectory() === false) attempt(`remove ${full}`, () => fs.unlinkSync(full));
  }
  for (const dir of directoriesOf(stale).reverse()) {
    const full = path.join(out, dir);
    if (existing.at(dir)?.isDirectory() && !fs.readdirSync(full).length)
      attempt(`remove ${full}`, () => fs.rmdirSync(full));
  }
}

function refuseForeign(out: string): void {
  const names = attempt(`read ${out}`, () => fs.readdirSync(out));
  if (names.includes(FILE_LIST) || names.every(isOurs)) return;
  throw new Fault(
    `${out} has files that turnto did not write. Choose another directory with --out, or add --force to write among them, replacing any that has the name of a file of the site.`,
  );
}

/** Makes `out` hold exactly these files, beside any of the user's own. */
export function writeDirectory(
  out: string,
  files: readonly PlannedFile[],
  { force = false, onProgress }: WriteOptions = {},
): void {
  attempt(`make the directory ${out}`, () => fs.mkdirSync(out, { recursive: true }));
  if (!force) refuseForeign(out);
  withLock(out, LOCK, () => {
    for (const name of fs.readdirSync(out)) if (name.startsWith(UNFINISHED_LIST)) fs.rmSync(path.join(out, name));
    const planned = files.map((file) => file.path);
    const listed = new Set(readFileList(out));
    const existing = new Existing(out);
    const dirs = directoriesOf(planned);
    refuseObstacles(out, planned, dirs, listed, existing, force);
    // At every moment the list names each file of ours, so a build that is killed leaves no orphan.
    const wanted = new Set(listed.size ? planned : []);
    const stale = [...listed].filter((file) => !wanted.has(file));
    writeFileList(out, [...planned, ...stale]);
    removeStale(out, stale, existing);
    if (stale.length) writeFileList(out, planned);
    for (const dir of dirs) {
      const full = path.join(out, dir);
      attempt(`make the directory ${full}`, () => {
        // Where names ignore case, a link can be in the way under another spelling.
        if (!fs.lstatSync(full, { throwIfNoEntry: false })?.isDirectory()) fs.mkdirSync(full);
      });
    }
    const prefix = path.join(out, path.sep);
    writeFiles(files.length, (i) => {
      if (i % 256 === 255) onProgress?.(i + 1, files.length);
      const old = existing.at(files[i].path);
      return {
        path: prefix + files[i].path,
        content: files[i].content(),
        old: old && (old.isFile() ? 'file' : 'other'),
      };
    });
  });
}
