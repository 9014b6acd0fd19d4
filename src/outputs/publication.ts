import type { FullReport, ReportWithoutOdds } from '../analysis/report.js';
import type { StoryGraph } from '../engine/exhaustive/story-graph.js';
import type { Item } from '../ranking/items.js';
import type { Settings } from '../story/settings.js';

/** The story's images, its stylesheet and the files which that names, by their paths. No output reads them itself. */
export type Assets = ReadonlyMap<string, () => Uint8Array>;

/** What the pages of a story are made from. They need no analysis, so a preview never waits for it. */
export interface Edition {
  readonly graph: StoryGraph;
  readonly assets: Assets;
  /** Its address on a shelf that has one. The story's own `url` counts first. */
  readonly url?: string;
}

export interface Publication extends Edition {
  /** Enough to name the report's files. Only their contents may ask for the full one. */
  readonly report: ReportWithoutOdds;
  readonly fullReport: () => FullReport;
  /** The story's rankings.txt, best first. */
  readonly ranking?: readonly Item[];
}

export interface ShelfPublication<Each extends Edition = Publication> {
  readonly settings: Settings;
  /** The shelf's own cover and stylesheet. */
  readonly assets?: Assets;
  /** By the names of their directories, in the index's order. */
  readonly stories: ReadonlyMap<string, Each>;
}

/** A file whose name is known before its content is made. `path` is relative, with forward slashes. */
export interface OutputFile {
  readonly path: string;
  readonly content: () => string | Uint8Array;
}
