import { HistoryNode } from '../../history/history.js';
import type { PuzzleStrings } from '../../strings/en/puzzles.js';
import { controls } from './controls.js';
import { find, make } from './dom.js';
import { gate } from './gate.js';
import type { Progress } from './progress.js';
import type { View } from './view.js';

const RESTART = 'restart';

/** Brings a puzzle's printed form to life. */
export function run<State>(root: HTMLElement, view: View<State>, strings: PuzzleStrings, progress: Progress): void {
  let history = new HistoryNode({ state: view.start, move: '' });
  const current = (): State => history.state.state;
  const seen = make('strong', {});
  const heard = make('span', { class: 'puzzle-unseen' });
  const setOpen = gate(document.currentScript?.dataset.locked ?? '');

  function advance(move: string): boolean {
    const state = move === RESTART ? view.start : view.after(current(), move);
    if (state) history = history.push({ state, move });
    return Boolean(state);
  }

  function show(news: string): void {
    const solved = view.isSolved(current());
    view.draw(current());
    setOpen(solved);
    root.toggleAttribute('data-solved', solved);
    find(root, '.puzzle-undo').setAttribute('aria-disabled', `${!history.previous}`);
    const verdict = solved ? strings.puzzleSolved : view.isStuck(current()) ? strings.puzzleStuck : '';
    if (seen.textContent !== verdict) seen.textContent = verdict;
    heard.textContent = news && `${news}. `;
  }

  function settle(news: string): void {
    show(news);
    const moves = [...history].map(({ state }) => state.move);
    progress.write(moves.reverse().slice(1));
  }

  function play(move: string): void {
    const before = current();
    if (!advance(move)) {
      heard.textContent = `${strings.puzzleBlocked} `;
      return;
    }
    settle(view.tell(current(), { before, move }));
    view.animate(before, move);
  }

  function undo(): void {
    if (!history.previous) return;
    history = history.previous;
    settle(`${strings.puzzleUndo}. ${view.tell(current())}`);
  }

  function restart(): void {
    if (current() !== view.start) advance(RESTART);
    settle(`${strings.puzzleRestart}. ${view.tell(current())}`);
  }

  const help = find(root, '.puzzle-note');
  help.textContent = view.help;
  help.id = 'puzzle-help';
  find(root, '.puzzle-board').setAttribute('aria-describedby', help.id);
  help.before(
    make('p', { class: 'puzzle-status', role: 'status' }, heard, seen),
    controls(strings, { move: (direction) => play(view.moveFor(direction)), undo, restart }),
  );
  root.addEventListener('keydown', (event) => {
    if (event.key.toLowerCase() !== (event.ctrlKey || event.metaKey ? 'z' : 'u')) return;
    event.preventDefault();
    undo();
  });
  root.toggleAttribute('data-live', true);
  view.listen(play, current);
  // Damaged progress is played as far as it goes.
  for (const move of progress.read()) if (!advance(move)) break;
  show('');
}
