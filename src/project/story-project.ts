// The pipeline, in order: read and validate, expand, analyse. Each stage runs only if those before it found no error.
import { analyse } from '../analysis/analyse.js';
import { withOdds } from '../analysis/odds.js';
import type { Report, ReportWithoutOdds } from '../analysis/report.js';
import { asDraft, fails, type Finding } from '../diagnostics/finding.js';
import { grouped } from '../diagnostics/wording.js';
import { expand, type Expansion } from '../engine/exhaustive/expand.js';
import { StoryGraph } from '../engine/exhaustive/story-graph.js';
import { once } from '../once.js';
import type { Publication } from '../outputs/publication.js';
import { LIMITS } from '../story/limits.js';
import { sameLogic } from '../story/logic.js';
import type { Story } from '../story/story.js';
import type { CheckOptions, Progress } from './options.js';
import { readRankings } from './rankings.js';
import { type ReadStory, readStory } from './read-story.js';
import type { StoryFolder } from './story-folder.js';

interface Expanded extends ReadStory {
  /** Absent if there are errors. */
  readonly graph?: StoryGraph;
}

export interface Checked {
  /** The first call works out the odds. */
  readonly report: () => Report;
  /** Present exactly when the report is ok. */
  readonly publication?: Publication;
}

/** One story on the disk. Run again after a save, it redoes only what the save changed. */
export class StoryProject {
  private last?: { story: Story; expansion: Expansion };

  /** `single` names a story that is one Markdown file in the folder. */
  constructor(
    readonly folder: StoryFolder,
    readonly single: string | undefined,
    private readonly options: CheckOptions,
    private readonly progress?: Progress,
  ) {}

  /** The real paths that no command may overwrite. */
  get sources(): string[] {
    return [this.folder.root, ...this.folder.used];
  }

  async read(): Promise<ReadStory> {
    const onPage = (done: number, all: number, unit = 'pages'): void => {
      if (done % 64 === 63) this.progress?.(`Reading ${grouped(done)} of ${grouped(all)} ${unit}`);
    };
    const read = await readStory(this.folder, this.single, onPage);
    return { ...read, findings: this.weigh(read.findings) };
  }

  expand(read: ReadStory): Expanded {
    const { story, findings } = read;
    if (!story || fails(findings)) return read;
    const { maxStates = LIMITS.states } = this.options;
    const onProgress = (states: number): void => this.progress?.(`Exploring: ${grouped(states)} states`);
    const expansion =
      this.last && sameLogic(this.last.story, story) ? this.last.expansion : expand(story, { maxStates, onProgress });
    if ('code' in expansion) return { ...read, findings: [...findings, expansion] };
    this.last = { story, expansion };
    return { ...read, graph: new StoryGraph(story, expansion) };
  }

  analyse({ graph, assets, findings: earlier }: Expanded): Checked {
    if (!graph) return { report: () => ({ version: 1, ok: false, findings: [...earlier] }) };
    this.progress?.(`Analysing ${grouped(graph.expansion.size)} states`);
    const analysis = analyse(graph);
    const findings = [...earlier, ...this.weigh(analysis.findings)];
    const ranking = readRankings(this.folder, findings);
    const report: ReportWithoutOdds = { version: 1, ok: !fails(findings, this.options.strict), ...analysis, findings };
    const fullReport = once(() => withOdds(graph, report));
    return { report: fullReport, publication: report.ok ? { graph, assets, report, fullReport, ranking } : undefined };
  }

  async check(): Promise<Checked> {
    return this.analyse(this.expand(await this.read()));
  }

  private weigh(findings: readonly Finding[]): readonly Finding[] {
    return this.options.draft ? findings.map(asDraft) : findings;
  }
}
