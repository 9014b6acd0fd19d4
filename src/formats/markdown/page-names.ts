import { storyPath } from '../story-path.js';
import { idFor, stemOf } from './file.js';

export interface NamedPage {
  readonly id: string;
  readonly title?: string;
  readonly file: string;
}

export interface Target {
  /** Of the page that is named, or else of the placeholder for it. */
  readonly id: string;
  readonly exists: boolean;
  /** The page is there, but in another file than the link says. */
  readonly elsewhere?: string;
}

/** Every way of naming the story's pages. */
export class PageNames {
  private readonly byId = new Map<string, NamedPage>();
  private lazy?: { bySlug: Map<string, NamedPage>; byFile: Map<string, NamedPage> };

  constructor(private readonly pages: readonly NamedPage[]) {
    for (const page of pages) this.byId.set(page.id, page);
  }

  isSameAs(pages: readonly NamedPage[]): boolean {
    const same = ({ id, title, file }: NamedPage, i: number): boolean =>
      id === pages[i].id && title === pages[i].title && file === pages[i].file;
    return pages.length === this.pages.length && this.pages.every(same);
  }

  /** Finds `Title`, `#id`, `file.md`, `file.md#id` or `file#Title`, as written in the file `from`. */
  find(written: string, from: string): Target {
    const plain = this.byId.get(written[0] === '#' ? written.slice(1) : written);
    if (plain) return { id: plain.id, exists: true };
    const name = written.trim().replace(/\s+/g, ' ').normalize();
    const hash = name.indexOf('#');
    const [path, anchor] = hash < 0 ? [name, ''] : [name.slice(0, hash), name.slice(hash + 1)];
    const isFile = /\.md$/i.test(path);
    const whole = isFile ? undefined : this.named(path ? name : anchor);
    const file = path && !whole ? this.firstIn(path, from) : undefined;
    const page = whole ?? (anchor ? this.named(anchor) : (file ?? this.named(stemOf(path))));
    if (!page) return { id: idFor(anchor || (isFile ? stemOf(path) : path)) || name, exists: false };
    return { id: page.id, exists: true, elsewhere: isFile && file?.file !== page.file ? page.file : undefined };
  }

  private get indexes(): NonNullable<typeof this.lazy> {
    if (this.lazy) return this.lazy;
    const bySlug = new Map<string, NamedPage>();
    const byFile = new Map<string, NamedPage>();
    // Backwards, so that the first in story order wins; and an id wins over a title, a path over a bare name.
    const pages = this.pages.toReversed();
    for (const page of pages) bySlug.set(idFor(page.title ?? ''), page);
    for (const page of pages) bySlug.set(idFor(page.id), page);
    for (const page of pages) byFile.set(stemOf(page.file).toLowerCase(), page);
    for (const page of pages) byFile.set(page.file.toLowerCase(), page);
    bySlug.delete('');
    return (this.lazy = { bySlug, byFile });
  }

  private named(name: string): NamedPage | undefined {
    return this.byId.get(name) ?? this.byId.get(idFor(name)) ?? this.indexes.bySlug.get(idFor(name));
  }

  private firstIn(path: string, from: string): NamedPage | undefined {
    const file = /\.md$/i.test(path) ? path : `${path}.md`;
    const keys = [storyPath(from, file), storyPath('', file), stemOf(file)];
    return keys.map((key) => this.indexes.byFile.get(key.toLowerCase())).find(Boolean);
  }
}
