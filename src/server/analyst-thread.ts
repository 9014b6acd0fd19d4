// Runs on a thread of its own, with its own copy of the story, so that neither the analysis nor the map holds up a page.
import os from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import type { Report, ShelfReport } from '../analysis/report.js';
import { explain } from '../diagnostics/fault.js';
import type { OutputFile, Publication } from '../outputs/publication.js';
import { reportFiles } from '../outputs/report/files.js';
import { shelved } from '../outputs/site/shelf.js';
import { checkOpened } from '../project/check.js';
import type { CheckOptions } from '../project/options.js';
import { Workspace } from '../project/workspace.js';

export interface Brief {
  readonly path: string;
  readonly options: CheckOptions;
}

/** Without a question the story is checked as it now is. `story` is a directory of a shelf's site, or ''. */
export type Question = { readonly story: string; readonly file: string } | undefined;

export interface Answer {
  readonly report?: Report | ShelfReport;
  readonly content?: string | Uint8Array;
  readonly fault?: string;
}

// Pages come first on a busy machine. Only Linux gives a thread a priority of its own.
if (process.platform === 'linux')
  os.setPriority(Math.max(os.getPriority(), os.constants.priority.PRIORITY_BELOW_NORMAL / 2));

const { path, options } = workerData as Brief;
const workspace = new Workspace(path, options);
let publications: ReadonlyMap<string, Publication> = new Map();
const reports = new WeakMap<Publication, OutputFile[]>();

async function check(): Promise<Answer> {
  const suspects = new Set([...workspace.survey()].filter((real) => real !== undefined));
  await workspace.waitForSaves(suspects);
  workspace.notice(suspects);
  const { report, publication } = await checkOpened((await workspace.read()).opened, options);
  publications =
    publication && 'stories' in publication
      ? new Map(shelved(publication))
      : new Map(publication && [['', publication]]);
  return { report: report() };
}

async function reportFile({ story, file }: NonNullable<Question>): Promise<Answer> {
  const publication = publications.get(story);
  if (!publication) return {};
  const files = reports.get(publication) ?? (await reportFiles(publication));
  reports.set(publication, files);
  return { content: files.find((each) => each.path === file)?.content() };
}

parentPort?.on('message', (question: Question) => {
  void (question ? reportFile(question) : check())
    .catch((error: unknown): Answer => ({ fault: explain(error) }))
    .then((answer) => parentPort?.postMessage(answer));
});
