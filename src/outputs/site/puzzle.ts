import { hasPuzzles, type Story } from '../../story/story.js';
import type { Strings } from '../../strings/strings.js';
import { escapeAttribute, escapeText } from '../escape.js';
import type { OutputFile } from '../publication.js';
import { browserScript, templateText } from '../templates.js';
import { frameOf, styleLink } from './document.js';
import type { Home } from './home.js';

const STYLES = 'assets/puzzle.css';
const SCRIPT = 'assets/puzzle.js';
const AGAIN = 'again.html';

/** For the head of a page that shows a puzzle. The script is not deferred, or a choice would show open meanwhile. */
export const puzzleHead = ({ locked }: Strings): string =>
  `<link rel="stylesheet" href="../${STYLES}">\n<script src="../${SCRIPT}" data-locked="${escapeAttribute(locked)}"></script>\n`;

/** For the head of the title page, where "Begin" forgets the last game's puzzles. */
export const puzzleTitleHead = (story: Story): string =>
  hasPuzzles(story) ? `<script src="${SCRIPT}" defer></script>\n` : '';

/** Where "Start again" leads from pages/. An ending has no script, so it goes by a page that forgets the puzzles. */
export const againHref = (story: Story, start: string): string => (hasPuzzles(story) ? `../${AGAIN}` : start);

function againPage(home: Home, start: string): string {
  const { title, strings } = home.settings;
  const head = `<script src="${SCRIPT}" data-forget="${start}"></script>\n<meta http-equiv="refresh" content="0; url=${start}">\n`;
  const body = `<main class="front"><p class="start"><a href="${start}">${escapeText(strings.again)}</a></p></main>\n`;
  return frameOf(home, styleLink(home))(title, body, { head });
}

/** `start` is the link to the first page, from the top of the site. */
export function puzzleFiles(story: Story, home: Home, start: string): OutputFile[] {
  if (!hasPuzzles(story)) return [];
  return [
    { path: STYLES, content: () => templateText('styles/puzzle.css') },
    { path: SCRIPT, content: () => browserScript('puzzle') },
    { path: AGAIN, content: () => againPage(home, start) },
  ];
}
