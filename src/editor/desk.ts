import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Connection, TextDocuments } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { explain } from '../diagnostics/fault.js';
import { realPath } from '../disk/paths.js';
import { diagnosticsByFile } from './diagnostics.js';
import { type OpenTexts, overDisk } from './edited-folder.js';
import { findStory } from './find-story.js';
import { OpenStory, type Surroundings } from './open-story.js';

/** An open file that is part of a story. */
export interface OpenFile {
  readonly document: TextDocument;
  readonly open: OpenStory;
  /** Its path in the story. */
  readonly file: string;
}

/** The files that are open, and the stories that they belong to. */
export class Desk implements Surroundings {
  /** By their addresses, as is the next. */
  private readonly realPaths = new Map<string, string>();
  private readonly files = new Map<string, Omit<OpenFile, 'document'>>();
  private readonly byPlace = new Map<string, OpenStory>();
  /** For each story, the diagnostics that each address was last sent. */
  private readonly shown = new Map<OpenStory, Map<string, string>>();

  constructor(
    private readonly connection: Connection,
    private readonly documents: TextDocuments<TextDocument>,
  ) {}

  get stories(): OpenStory[] {
    return [...this.byPlace.values()];
  }

  fileAt(uri: string): OpenFile | undefined {
    const [known, document] = [this.files.get(uri), this.documents.get(uri)];
    return known && document && { ...known, document };
  }

  /** A file has been opened or typed in. */
  changed({ uri }: TextDocument): void {
    if (!uri.startsWith('file:')) return;
    if (!this.realPaths.has(uri)) this.realPaths.set(uri, realPath(fileURLToPath(uri)));
    if (!this.files.has(uri)) this.place(uri);
    this.files.get(uri)?.open.changed();
  }

  closed({ uri }: TextDocument): void {
    this.realPaths.delete(uri);
    this.files.delete(uri);
    this.lookAgain();
  }

  /** The editor tells of every file in its workspace, and most are nothing to a story. */
  changedOnDisk(uris: readonly string[]): void {
    const watched = new Set(this.stories.flatMap(({ folder }) => folder.tree.directories));
    const dirs = new Set(uris.filter((uri) => uri.startsWith('file:')).map((uri) => path.dirname(fileURLToPath(uri))));
    if ([...dirs].some((dir) => watched.has(realPath(dir)))) this.lookAgain();
  }

  /** Something on the disk has changed, so a file may belong to another story now. */
  lookAgain(): void {
    for (const uri of this.realPaths.keys()) this.place(uri);
    const wanted = new Set([...this.files.values()].map(({ open }) => open));
    for (const [key, story] of this.byPlace) {
      if (wanted.has(story)) continue;
      story.close();
      this.byPlace.delete(key);
      this.send(story, new Map());
      this.shown.delete(story);
    }
    for (const story of wanted) story.changed(true);
  }

  texts(): OpenTexts {
    return new Map([...this.realPaths].map(([uri, real]) => [real, this.documents.get(uri)?.getText() ?? '']));
  }

  uriOf(real: string, given: string): string {
    for (const [uri, each] of this.realPaths) if (each === real) return uri;
    return pathToFileURL(given).href;
  }

  show(story: OpenStory): void {
    if (!this.stories.includes(story)) return;
    const byFile = [...diagnosticsByFile(story.findings, story.story)];
    this.send(story, new Map(byFile.map(([file, list]) => [story.uriOf(file), JSON.stringify(list)])));
  }

  complain(error: unknown): void {
    this.connection.console.error(explain(error));
  }

  private send(story: OpenStory, now: Map<string, string>): void {
    const before = this.shown.get(story);
    this.shown.set(story, now);
    for (const uri of new Set([...(before?.keys() ?? []), ...now.keys()])) {
      if (before?.get(uri) === now.get(uri)) continue;
      void this.connection.sendDiagnostics({ uri, diagnostics: JSON.parse(now.get(uri) ?? '[]') as [] });
    }
  }

  private place(uri: string): void {
    const given = fileURLToPath(uri);
    const texts = this.texts();
    try {
      const address = findStory(
        given,
        this.documents.get(uri)?.getText() ?? '',
        overDisk(() => texts),
      );
      if (!address) return void this.files.delete(uri);
      const key = path.join(realPath(address.dir), address.single ?? '');
      const open = this.byPlace.get(key) ?? new OpenStory(address, this);
      this.byPlace.set(key, open);
      this.files.set(uri, { open, file: path.relative(address.dir, given).replaceAll(path.sep, '/').normalize() });
    } catch (error) {
      this.complain(error);
    }
  }
}
