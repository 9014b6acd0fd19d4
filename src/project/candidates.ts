// What `rank --from` adds to a ranking.
import { reportEndings } from '../analysis/odds.js';
import type { EndingReport } from '../analysis/report.js';
import { type Finding, onShelf } from '../diagnostics/finding.js';
import { quote } from '../diagnostics/wording.js';
import type { Candidate } from '../ranking/candidates.js';
import { isProse } from '../story/parts.js';
import { pageOf, type Story } from '../story/story.js';
import { wordsOf } from '../story/words.js';
import type { Shelf } from './open.js';
import { StoryProject } from './story-project.js';

interface Candidates {
  readonly candidates: readonly Candidate[];
  readonly findings: readonly Finding[];
}

function endingsOf(story: Story, endings: readonly EndingReport[]): Candidate[] {
  const kinds = new Map<string, number>();
  for (const { page } of endings) kinds.set(page, (kinds.get(page) ?? 0) + 1);
  return endings.map(({ page: id, kind }) => {
    const { title, body } = pageOf(story, id);
    const key = kinds.get(id) === 1 ? id : `${id} ${kind}`;
    if (title) return { key, title, note: kind };
    // A number alone reminds nobody of an ending.
    const opening = wordsOf(body.content.filter(isProse));
    return { key, title: `Page ${id}`, note: opening ? `${kind}: ${quote(opening)}` : kind };
  });
}

/** The endings that a reader can reach, or a shelf's stories. */
export async function candidatesOf(opened: StoryProject | Shelf): Promise<Candidates> {
  if (opened instanceof StoryProject) {
    const { graph, findings } = opened.expand(await opened.read());
    return { findings, candidates: graph ? endingsOf(graph.story, reportEndings(graph)) : [] };
  }
  const candidates: Candidate[] = [];
  const findings: Finding[] = [];
  for (const [key, project] of opened.stories) {
    const read = await project.read();
    for (const each of onShelf(key, read.findings)) findings.push(each);
    candidates.push({ key, title: read.story?.settings.title ?? key });
  }
  return { candidates, findings };
}
