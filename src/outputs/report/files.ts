import type { OutputFile, Publication } from '../publication.js';
import { render } from '../templates.js';
import { rankingSection } from './ranking.js';

export function reportFiles({ report, ranking }: Publication): Promise<OutputFile[]> {
  return Promise.resolve([
    { path: 'report/index.html', content: () => render('report/index', { report, ranking: rankingSection(ranking) }) },
    { path: 'report/report.json', content: () => `${JSON.stringify(report)}\n` },
  ]);
}
