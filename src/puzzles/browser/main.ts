// The one script of a puzzle page.
import type { Setup } from '../setup.js';
import { PUZZLE_STRINGS, type PuzzleStrings } from '../../strings/en/puzzles.js';
import { view2048 } from './2048-view.js';
import { Progress } from './progress.js';
import { run } from './run.js';
import { unscrambleView } from './unscramble-view.js';

const root = document.querySelector<HTMLElement>('[data-puzzle]');
if (root) {
  const { puzzle = '', strings: changed = '{}' } = root.dataset;
  const setup = JSON.parse(puzzle) as Setup;
  const strings = { ...PUZZLE_STRINGS, ...(JSON.parse(changed) as Partial<PuzzleStrings>) };
  const progress = new Progress(document.querySelector<HTMLElement>('[data-page]')?.dataset.page ?? '', puzzle);
  if (setup.kind === '2048') run(root, view2048(root, setup, strings), strings, progress);
  else run(root, unscrambleView(root, setup, strings), strings, progress);
}
