import { count, grouped } from '../../diagnostics/wording.js';
import { hasPuzzles } from '../../story/story.js';
import type { Edition } from '../publication.js';
import { siteFiles } from '../site/files.js';
import { archive } from './archive.js';
import type { Book } from './book.js';
import { htmlBook } from './html.js';

/** The most that itch.io takes. */
const MOST_FILES = 1000;

export function zipBook(edition: Edition): Book {
  const files = siteFiles(edition, { withReport: false });
  if (files.length <= MOST_FILES)
    return { findings: [], size: count(files.length, 'file'), chunks: () => archive(files) };

  const { findings, size, chunks } = htmlBook(edition);
  const remark =
    `The site has ${grouped(files.length)} files and itch.io takes ${grouped(MOST_FILES)} at most, so the zip holds the html export instead.` +
    (hasPuzzles(edition.story) ? " Its puzzles have no script, and are on the reader's honour." : '');
  return {
    findings,
    size: `${size} in one file`,
    remark,
    chunks: () => archive([{ path: 'index.html', content: chunks }]),
  };
}
