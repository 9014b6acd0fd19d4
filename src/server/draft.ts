import { fails, type Finding, onShelf } from '../diagnostics/finding.js';
import type { Variant } from '../story/paging.js';
import { stemOf } from '../outputs/file-names.js';
import type { Edition, OutputFile, ShelfPublication } from '../outputs/publication.js';
import { frameFiles } from '../outputs/site/files.js';
import { pageFile } from '../outputs/site/paths.js';
import { shelfFiles, shelved } from '../outputs/site/shelf.js';
import { storyPageFiles } from '../outputs/site/story-pages.js';
import { inShelfOrder } from '../project/rankings.js';
import type { Saved } from '../project/workspace.js';
import type { Page } from '../story/story.js';

/** Where a path of the site leads, as far as it leads anywhere. */
export interface Spot {
  /** The story's directory in a shelf's site, or ''. */
  readonly name: string;
  /** The rest of the path. */
  readonly path: string;
  readonly edition?: Edition;
  readonly page?: Page;
  readonly variant?: Variant;
  readonly file?: OutputFile;
}

function pageNamed({ story }: Edition, path: string): Page | undefined {
  const [, stem] = /^pages\/([^./]+)\.[^/]*html$/.exec(path) ?? [];
  const isNamed = (page?: Page): boolean => page !== undefined && stemOf(story, { page, hash: '' }) === stem;
  if (!stem) return undefined;
  return isNamed(story.pageById.get(stem)) ? story.pageById.get(stem) : story.pages.find(isNamed);
}

/** The site of one save, but for its reports. A file is made only when it is asked for. */
export class Draft {
  /** What stops it from being shown. */
  readonly failures: readonly Finding[];
  /** By their directories in the site. */
  private readonly editions: ReadonlyMap<string, Edition>;
  private readonly shelf?: ShelfPublication<Edition>;
  private readonly frames = new Map<Edition | undefined, Map<string, OutputFile>>();

  constructor(
    readonly saved: Saved,
    strict?: boolean,
  ) {
    const found = [saved.shelf?.findings ?? []];
    const editions = new Map<string, Edition>();
    for (const [name, { project, read }] of saved.stories) {
      const { story, paging, assets, findings } = project.explore(read);
      if (story && paging?.mode === 'compiled') editions.set(name, { story, paging, assets });
      if (fails(findings, strict)) found.push(onShelf(name, findings));
    }
    this.failures = found.filter((findings) => fails(findings, strict)).flat();
    this.shelf = saved.shelf && { ...saved.shelf, stories: inShelfOrder(editions, saved.shelf.folder, []) };
    this.editions = this.shelf ? new Map(shelved(this.shelf)) : editions;
  }

  locate(whole: string): Spot {
    const slash = this.shelf ? whole.indexOf('/') : -1;
    const name = slash > 0 && this.editions.has(whole.slice(0, slash)) ? whole.slice(0, slash) : '';
    const edition = this.editions.get(name);
    const path = name ? whole.slice(slash + 1) : whole;
    const page = edition && pageNamed(edition, path);
    if (!page) return { name, path, edition, file: this.frameOf(edition).get(path) };
    const file = storyPageFiles(edition, page).find((each) => each.path === path);
    const { story, paging } = edition;
    const firstPart = path.replace(/\.part\d+\.html$/, '.html');
    const variant = paging.variantsOf(page).find((each) => `pages/${pageFile(story, each)}` === firstPart);
    return { name, path, edition, page, variant, file };
  }

  private frameOf(edition?: Edition): Map<string, OutputFile> {
    let frame = this.frames.get(edition);
    if (!frame) {
      const own = (): OutputFile[] => (this.shelf ? shelfFiles(this.shelf) : []);
      const files = edition ? frameFiles(edition, { withReport: true }) : own();
      frame = new Map(files.map((file) => [file.path, file]));
      this.frames.set(edition, frame);
    }
    return frame;
  }
}
