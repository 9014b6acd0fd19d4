import type { OutputFile, Publication } from '../publication.js';
import { render } from '../templates.js';

export function reportFiles({ report }: Publication): Promise<OutputFile[]> {
  return Promise.resolve([
    { path: 'report/index.html', content: () => render('report/index', { report }) },
    { path: 'report/report.json', content: () => `${JSON.stringify(report)}\n` },
  ]);
}
