import path from 'node:path';
import type { Report } from '../analysis/report.js';
import { count, listed, quote, visible } from '../diagnostics/wording.js';
import { type Conversion, convert } from '../importer/convert.js';
import { readTwine } from '../importer/read.js';
import { folderName, refuseTaken, writeFiles } from '../importer/write.js';
import { checkOpened } from '../project/check.js';
import { open } from '../project/open.js';
import type { BuildOptions } from '../project/options.js';
import { printReport, withProgress } from './reporting.js';

/** A story with more states than this is taken to need a sheet, and gets only a short search. */
const STATES_TO_TRY = 100_000;

const checked = (dir: string, options: BuildOptions): Promise<Report> =>
  withProgress(async (progress) => (await checkOpened(open(dir, options, progress), options)).report() as Report);

/** Checks the story, and gives it a sheet if it would make too many files without. */
async function settle(dir: string, story: Conversion): Promise<{ report: Report; isSheet: boolean }> {
  if (!story.asks) {
    const report = await checked(dir, { draft: true, analysis: 'exhaustive', maxStates: STATES_TO_TRY });
    const isTooBig = report.findings.some(({ code }) => /^(too-many-states|many-variants|too-large)$/.test(code));
    if (!isTooBig) return { report, isSheet: false };
    writeFiles(dir, story.texts(true), 'w');
  }
  return { report: await checked(dir, { draft: true, maxStates: STATES_TO_TRY, report: false }), isSheet: true };
}

function summary(dir: string, { title, format, counts, asks }: Conversion, isSheet: boolean): string {
  const { pages, variables, images, notes } = counts;
  const made = [count(pages, 'page'), count(variables, 'variable'), ...(images ? [count(images, 'image')] : [])];
  const list = path.join(dir, '_import.md');
  const why = asks ? 'the reader types' : 'it has too many states for a file each';
  return [
    `Imported ${quote(title)} from ${format} into ${dir}: ${listed(made)}.`,
    ...(isSheet ? [`It has "state: sheet", since ${why}. "turnto check --draft" searches such a story further.`] : []),
    notes
      ? `${count(notes, 'thing was', 'things were')} left behind or changed. ${list} says what to do.`
      : `Every macro came across. ${list} says what to do next.`,
    '\n',
  ].join('\n');
}

export async function run(file: string, { out, format }: { out?: string; format?: string }): Promise<number> {
  const stories = readTwine(file).map((story) => convert(story, format));
  const isShelf = stories.length > 1;
  const root = out ?? folderName(isShelf ? path.parse(file).name : stories[0].title);
  const folders = stories
    .map(({ title }) => folderName(title))
    .map((name, i, all) => (all.indexOf(name) < i ? `${name}_${i + 1}` : name));
  const folderOf = (i: number): string => (isShelf ? folders[i] : '');
  refuseTaken(root);
  const files = stories.flatMap((story, i) =>
    [...story.texts(story.asks), ...story.files].map(
      ([name, content]) => [path.join(folderOf(i), name), content] as const,
    ),
  );
  writeFiles(root, new Map(files));
  let status = 0;
  for (const [i, story] of stories.entries()) {
    const dir = path.join(root, folderOf(i));
    const { report, isSheet } = await settle(dir, story);
    process.stdout.write(visible(`${i ? '\n' : ''}${summary(dir, story, isSheet)}`));
    printReport(process.stdout, report, dir);
    if (!report.ok) status = 1;
  }
  return status;
}
