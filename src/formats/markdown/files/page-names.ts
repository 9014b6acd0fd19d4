import { storyPath } from '../../story-path.js';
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
  /** It is named by a title that a later page has too. */
  readonly shared?: boolean;
}

/** Every way of naming the story's pages. */
export class PageNames {
  private readonly byId = new Map<string, NamedPage & { readonly target: Target }>();
  private lazy?: Record<'byTitle' | 'bySlug' | 'byFile', Map<string, NamedPage>> & { sharedTitles: Set<string> };

  constructor(private readonly pages: readonly NamedPage[]) {
    for (const { id, title, file } of pages) this.byId.set(id, { id, title, file, target: { id, exists: true } });
  }

  isSameAs(pages: readonly NamedPage[]): boolean {
    const same = ({ id, title, file }: NamedPage, i: number): boolean =>
      id === pages[i].id && title === pages[i].title && file === pages[i].file;
    return pages.length === this.pages.length && this.pages.every(same);
  }

  /** Finds `Title`, `#id`, `file.md`, `file.md#id` or `file#Title`, as written in the file `from`. */
  find(written: string, from: string): Target {
    const plain = this.byId.get(written[0] === '#' ? written.slice(1) : written);
    if (plain) return plain.target;
    const name = written.trim().replace(/\s+/g, ' ').normalize();
    const hash = name.indexOf('#');
    const [path, anchor] = hash < 0 ? [name, ''] : [name.slice(0, hash), name.slice(hash + 1)];
    const isFile = /\.md$/i.test(path);
    const whole = isFile ? undefined : this.named(path ? name : anchor);
    const file = path && !whole ? this.firstIn(path, from) : undefined;
    const page = whole ?? (anchor ? this.named(anchor) : (file ?? this.named(stemOf(path))));
    if (!page) return { id: idFor(anchor || (isFile ? stemOf(path) : path)) || name, exists: false };
    const isMisplaced = file?.file !== page.file || (path.includes('/') && !this.atPath(path, from));
    const title = anchor || path;
    const shared =
      !this.byId.has(title) && !this.byId.has(idFor(title)) && this.indexes.sharedTitles.has(title.toLowerCase());
    return { id: page.id, exists: true, elsewhere: isFile && isMisplaced ? page.file : undefined, shared };
  }

  private get indexes(): NonNullable<typeof this.lazy> {
    if (this.lazy) return this.lazy;
    const bySlug = new Map<string, NamedPage>();
    const byFile = new Map<string, NamedPage>();
    // Backwards, so that the first in story order wins; and an id wins over a title, a path over a bare name.
    const pages = this.pages.toReversed();
    // A slug drops a no-break space, which the author takes for an ordinary one.
    for (const page of pages)
      if (page.title?.includes('\u00a0')) bySlug.set(idFor(page.title.replace(/\s/g, ' ')), page);
    for (const page of pages) bySlug.set(idFor(page.title ?? ''), page);
    for (const page of pages) bySlug.set(idFor(page.id), page);
    for (const page of pages) byFile.set(stemOf(page.file).toLowerCase(), page);
    for (const page of pages) byFile.set(page.file.toLowerCase(), page);
    bySlug.delete('');
    const byTitle = new Map<string, NamedPage>();
    const sharedTitles = new Set<string>();
    for (const page of pages) {
      const title = page.title?.toLowerCase();
      if (title && byTitle.has(title)) sharedTitles.add(title);
      if (title) byTitle.set(title, page);
    }
    return (this.lazy = { byTitle, bySlug, byFile, sharedTitles });
  }

  private named(name: string): NamedPage | undefined {
    const plain = this.byId.get(name) ?? this.byId.get(idFor(name));
    if (plain && (plain.id === name || plain.title === name)) return plain;
    return this.indexes.byTitle.get(name.toLowerCase()) ?? plain ?? this.indexes.bySlug.get(idFor(name));
  }

  private atPath(file: string, from: string): NamedPage | undefined {
    const { byFile } = this.indexes;
    return byFile.get(storyPath(from, file).toLowerCase()) ?? byFile.get(storyPath('', file).toLowerCase());
  }

  private firstIn(path: string, from: string): NamedPage | undefined {
    const file = /\.md$/i.test(path) ? path : `${path}.md`;
    return this.atPath(file, from) ?? this.indexes.byFile.get(stemOf(file).toLowerCase());
  }
}
