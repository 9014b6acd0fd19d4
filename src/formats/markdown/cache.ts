import type { Source } from '../../diagnostics/place.js';
import { suggester } from '../../diagnostics/suggest.js';
import { detached, type MarkdownFile, type PagePassage, splitFile } from './file.js';
import type { Scope } from './page-context.js';
import { type NamedPage, PageNames } from './page-names.js';
import { definitionsFor } from './parse.js';
import { type ReadPassage, readPassage } from './passage.js';

interface KnownPage {
  readonly file: string;
  readonly source: string;
  readonly definitions: string;
  readonly result: ReadPassage;
  /** What it was last found right for. */
  passage: PagePassage;
  scope: Scope;
}

/** What has been read before, so that a save costs only the pages that it changed. A fresh one knows nothing. */
export class MarkdownCache {
  private readonly files = new WeakMap<Source, MarkdownFile>();
  private readonly pages = new Map<string, KnownPage>();
  private scope?: Scope;
  private typesKey = '';
  private readings = 0;

  split(source: Source): MarkdownFile {
    const file = this.files.get(source) ?? splitFile(source);
    this.files.set(source, file);
    return file;
  }

  /** The same object for as long as the names of pages and the types of variables stay the same. */
  scopeFor(pages: readonly NamedPage[], types: Scope['types']): Scope {
    this.readings++;
    const typesKey = JSON.stringify(types ? [...types] : null);
    if (this.scope?.names.isSameAs(pages) && typesKey === this.typesKey) return this.scope;
    const ids = new Set(pages.map(({ id }) => id));
    for (const id of this.pages.keys()) if (typesKey !== this.typesKey || !ids.has(id)) this.pages.delete(id);
    this.typesKey = typesKey;
    return (this.scope = { names: new PageNames(pages), types, nearestVariable: suggester(types?.keys() ?? []) });
  }

  page(passage: PagePassage, { source: { file }, definitions }: MarkdownFile, scope: Scope): ReadPassage {
    const known = this.pages.get(passage.id);
    if (known?.passage === passage && known.scope === scope) return known.result;
    const used = definitionsFor(passage.text, definitions);
    const stillMeans = ([name, was]: ReadPassage['lookups'][number]): boolean => {
      const now = scope.names.find(name, file);
      return now.id === was.id && now.exists === was.exists && now.elsewhere === was.elsewhere;
    };
    const isSame = known?.file === file && known.source === passage.source && known.definitions === used;
    if (isSame && (known.scope === scope || known.result.lookups.every(stillMeans)))
      return Object.assign(known, { passage, scope }).result;

    // After the first reading, a page comes from a newer copy of its file, which its parts must not keep alive.
    const isLater = this.readings > 1;
    const source = isLater ? detached(passage.source) : passage.source;
    const own = isLater ? { ...passage, text: passage.cuts.at.length ? detached(passage.text) : source } : passage;
    const result = readPassage(own, file, { definitions, directives: true }, { id: passage.id, scope });
    this.pages.set(passage.id, { file, source, definitions: detached(used), result, passage, scope });
    return result;
  }
}
