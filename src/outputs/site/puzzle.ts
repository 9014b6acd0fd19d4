import fs from 'node:fs';
import { packageFile } from '../../package-files.js';
import type { Puzzle } from '../../puzzles/puzzle.js';
import type { Offer } from '../../story/story.js';
import { hasPuzzles, type Story } from '../../story/story.js';
import { escapeAttribute } from '../escape.js';
import { renderPuzzle } from '../prose/puzzle.js';
import type { OutputFile } from '../publication.js';
import { templateText } from '../templates.js';

const STYLES = 'assets/puzzle.css';
const SCRIPT = 'assets/puzzle.js';

/** A puzzle brings its own stylesheet and script, so no other page loads them. */
export function livePuzzle(puzzle: Puzzle, { settings }: Story): string {
  const printed = renderPuzzle(puzzle, settings.strings);
  return `<link rel="stylesheet" href="../${STYLES}">\n${printed}<script src="../${SCRIPT}" data-locked="${escapeAttribute(settings.strings.locked)}" defer></script>\n`;
}

/** Marks a link that the script locks until the puzzle is solved. */
export const puzzleMark = (offer?: Offer): string => (offer?.choice.needsPuzzle ? ' data-needs-puzzle' : '');

export function puzzleFiles(story: Story): OutputFile[] {
  if (!hasPuzzles(story)) return [];
  return [
    { path: STYLES, content: () => templateText('styles/puzzle.css') },
    { path: SCRIPT, content: () => fs.readFileSync(packageFile('lib/browser/puzzle.js')) },
  ];
}
