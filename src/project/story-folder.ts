import fs from 'node:fs';
import path from 'node:path';
import { attempt } from '../diagnostics/fault.js';
import { finding, type Finding } from '../diagnostics/finding.js';
import { type Place, type Source, topOf } from '../diagnostics/place.js';
import { didYouMean, suggester } from '../diagnostics/suggest.js';
import { quote } from '../diagnostics/wording.js';
import { decode, plainText } from '../disk/decode.js';
import { ReadAhead } from '../disk/read-ahead.js';
import { readBytes } from '../disk/read-bytes.js';
import { RUN } from '../disk/runs.js';
import { type Listing, Tree } from '../disk/tree.js';
import type { Folder } from '../formats/folder.js';
import { storyPath } from '../formats/story-path.js';

interface Loaded {
  readonly source?: Source;
  readonly findings: readonly Finding[];
}

/** A file that the story is read from. */
export interface Use {
  readonly real: string;
  /** The root's listing when it was last looked up. A tree forgets all its listings at once. */
  foundIn?: Listing;
  /** Absent for an image or a stylesheet, whose bytes are fetched when they are wanted. */
  text?: Loaded;
  /** The limit that `text` was read under. */
  mostBytes: number;
}

const DOCUMENTS: readonly [string, string][] = [
  ['{\\rtf', 'a rich text (RTF) document'],
  ['PK\x03\x04', 'a word processor document or an archive'],
  ['\xd0\xcf\x11\xe0', 'a word processor document'],
  ['%PDF-', 'a PDF'],
];
const NO_FINDINGS: readonly Finding[] = [];

/** Decodes one file. `file` is its name in findings. */
export function loadSource(real: string, file: string, mostBytes: number, ahead?: ReadAhead): Loaded {
  const early = ahead?.take(real);
  if (early !== undefined && !DOCUMENTS.some((each) => early.startsWith(each[0])))
    return { source: { file, text: plainText(early) }, findings: NO_FINDINGS };
  const bytes = attempt(`read ${real}`, () => readBytes(real, mostBytes));
  if (!bytes) {
    const message = `This file passes the limit of ${Math.round(mostBytes / 2 ** 20)} MB. Split it into several.`;
    return { findings: [finding('too-large', message, topOf(file))] };
  }
  const isMarked = (mark: string): boolean =>
    bytes[0] === mark.charCodeAt(0) && bytes.toString('latin1', 0, mark.length) === mark;
  const document = DOCUMENTS.find((each) => isMarked(each[0]))?.[1];
  if (document)
    return {
      findings: [
        finding('not-text', `This is ${document}, not plain text. Save it as plain text, in UTF-8.`, topOf(file)),
      ],
    };
  const { text, guessed } = decode(bytes);
  const source = { file, text };
  if (!guessed) return { source, findings: NO_FINDINGS };
  const message = `This file is not UTF-8, so it is read as ${guessed}. If some letters look wrong, save it as UTF-8.`;
  return {
    source,
    findings: [finding('guessed-encoding', message, { source, offset: Math.max(0, text.search(/[^\0-\x7f]/)) })],
  };
}

/** A story's directory on the disk. It reads each file once. */
export class StoryFolder implements Folder {
  readonly tree: Tree;
  readonly name: string;
  /** By their paths in the story. */
  protected readonly uses = new Map<string, Use>();
  private readonly names = new WeakMap<Listing, string[]>();
  private readonly suggesters = new WeakMap<Listing, ReturnType<typeof suggester>>();
  private ahead?: ReadAhead;

  constructor(readonly root: string) {
    this.tree = new Tree(root);
    this.name = path.basename(root).normalize();
  }

  get files(): readonly string[] {
    const listing = this.tree.list();
    const names =
      this.names.get(listing) ?? [...listing.keys()].filter((name) => listing.get(name)?.kind === 'file').sort();
    this.names.set(listing, names);
    return names;
  }

  /** The real paths of the files that the story has been read from, images too. */
  get used(): string[] {
    return [...this.uses.values()].map(({ real }) => real);
  }

  /** The real path of a file in the story, or a `missing-file` finding at `namedAt`. */
  find(file: string, findings: Finding[], namedAt: Place): string | undefined {
    return this.use(file, findings, namedAt)?.real;
  }

  protected use(file: string, findings: Finding[], namedAt?: Place): Use | undefined {
    const top = this.tree.list();
    let use = this.uses.get(file);
    if (use?.foundIn === top) return use;
    const { entry, beside, missing } = this.tree.locate(file);
    if (entry?.kind === 'file') {
      if (use?.real !== entry.real)
        this.uses.set(file, (use = { real: entry.real, foundIn: top, text: undefined, mostBytes: 0 }));
      use.foundIn = top;
      return use;
    }
    let message = `${quote(file)} is outside the story's directory, or is no ordinary file. Copy the file itself into the story.`;
    if (missing !== undefined && missing !== '..') {
      const nearest = this.suggesters.get(beside) ?? suggester([...beside.keys()].sort());
      this.suggesters.set(beside, nearest);
      const name = nearest(missing);
      const meant =
        name &&
        file
          .split('/')
          .map((part) => (part === missing ? name : part))
          .join('/');
      message = `There is no file ${quote(file)}. ${didYouMean(meant, 'Add it to the story, or correct the name.')}`;
    }
    findings.push(finding('missing-file', message, namedAt ?? topOf(file)));
    return undefined;
  }

  expect(files: readonly string[]): void {
    if (files.length >= RUN) this.ahead = new ReadAhead(files.map((file) => this.use(file, [])?.real ?? ''));
  }

  read(written: string, mostBytes: number, findings: Finding[], namedAt?: Place): Source | undefined {
    const file = namedAt ? storyPath('', written) : written;
    const use = this.use(file, findings, namedAt);
    if (!use) return undefined;
    if (!use.text || use.mostBytes !== mostBytes) use.text = loadSource(use.real, file, mostBytes, this.ahead);
    use.mostBytes = mostBytes;
    if (use.text.findings !== NO_FINDINGS) findings.push(...use.text.findings);
    return use.text.source;
  }

  /** The bytes of a file that `find` has found. */
  bytes(real: string): Uint8Array {
    return attempt(`read ${real}`, () => fs.readFileSync(real));
  }
}
