import { checkOpened } from '../project/check.js';
import { open } from '../project/open.js';
import type { CheckOptions } from '../project/options.js';
import { printReport, withProgress } from './reporting.js';

export async function run(story: string, options: CheckOptions & { json?: boolean }): Promise<number> {
  const { report } = await withProgress((progress) => checkOpened(open(story, options, progress), options));
  if (!options.json) printReport(process.stdout, report, story, true);
  // JSON escapes the other control characters itself.
  else
    process.stdout.write(
      `${JSON.stringify(report).replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`)}\n`,
    );
  return report.ok ? 0 : 1;
}
