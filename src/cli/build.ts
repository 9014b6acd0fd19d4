import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { count, visible } from '../diagnostics/wording.js';
import { type Built, buildOpened } from '../project/build.js';
import { open } from '../project/open.js';
import type { BuildOptions } from '../project/options.js';
import { printReport, withProgress } from './reporting.js';
import { tunerFor } from './tuning.js';

interface Options extends BuildOptions {
  out: string;
  checkLinks?: boolean;
  watch?: boolean;
}

async function linksHold(out: string, files: readonly string[]): Promise<boolean> {
  const { checkLinks } = await import('../project/check-links.js');
  const broken = await withProgress((progress) => checkLinks(out, files, progress));
  for (const { page, target } of broken)
    process.stderr.write(visible(`${path.join(out, page)}: the link to ${target} is broken.\n`));
  if (!broken.length) process.stdout.write('Every link within the site leads somewhere.\n');
  return !broken.length;
}

async function tell({ report, files }: Built, story: string, options: Options): Promise<number> {
  const { out } = options;
  printReport(process.stderr, report, story);
  if (!report.ok) return 1;
  process.stdout.write(
    `Built ${count(files.length, 'file')} in ${visible(out)}. Open ${pathToFileURL(path.join(out, 'index.html')).href}\n`,
  );
  return !options.checkLinks || (await linksHold(out, files)) ? 0 : 1;
}

export async function run(story: string, options: Options): Promise<number> {
  if (options.watch) {
    const { keepBuilding } = await import('./build-watch.js');
    return keepBuilding(story, options, (built) => tell(built, story, options));
  }
  const built = await withProgress((show) => {
    function progress(status: string): void {
      tune();
      show(status);
    }
    const opened = open(story, options, progress);
    const tune = tunerFor(opened.folder.files.length);
    return buildOpened(opened, options, progress);
  });
  return tell(built, story, options);
}
