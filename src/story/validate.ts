import { finding, type Finding } from '../diagnostics/finding.js';
import { didYouMean, suggester } from '../diagnostics/suggest.js';
import { quote } from '../diagnostics/wording.js';
import { assemble, type Assembly, type Gap } from './assemble.js';
import { checkIncludes } from './includes.js';
import { LIMITS } from './limits.js';
import { type Manuscript, placeOn, type Story } from './story.js';

function missingPages({ traits, pages }: Manuscript, gaps: readonly Gap[]): Finding[] {
  if (!gaps.length) return [];
  const nearest = suggester(pages.map(({ id }) => id));
  const numbers = `the pages run from ${pages[0].id} to ${pages[pages.length - 1].id}`;
  const describe = (id: string): string =>
    !traits.hasNumberedIds
      ? `There is no page ${quote(id)}. ${didYouMean(nearest(id), 'Write it under a "## " heading, or correct the name.')}`
      : `There is no page ${quote(id).slice(1, -1)}: ${numbers}. Write it, or correct the number.`;
  const messages = new Map<string, string>();
  return gaps.slice(0, LIMITS.findingsInFile).map(({ name, place, from }) => {
    const message = messages.get(name) ?? describe(name);
    messages.set(name, message);
    return finding('missing-page', message, place, from === undefined ? undefined : { page: from });
  });
}

/** A page that is only included may wait for the puzzle of the page that includes it. */
function missingPuzzles({ pages, footer }: Story): Finding[] {
  const findings: Finding[] = [];
  for (const page of !footer?.body.puzzles ? pages : []) {
    const { puzzles, includes, choices } = page.body;
    const waiting =
      page.role === 'page' && !puzzles && !includes.length && choices.find((choice) => choice.needsPuzzle);
    const message = 'This page has no puzzle to solve. Add a {puzzle …} above, or remove {solved}.';
    if (waiting) findings.push(finding('syntax', message, placeOn(page, waiting.at), { page: page.id }));
  }
  return findings;
}

/** The rules that hold in every format. The story is safe to run only if they give no error. */
export function validate(manuscript: Manuscript, earlier?: Assembly): Assembly & { findings: Finding[] } {
  const { story, gaps } = assemble(manuscript, earlier);
  return {
    story,
    gaps,
    findings: [...missingPages(manuscript, gaps), ...checkIncludes(story), ...missingPuzzles(story)],
  };
}
