import { visible } from '../../diagnostics/wording.js';
import { HistoryNode } from '../../history/history.js';
import { mishapFinding } from '../../story/mishaps.js';
import { advance, isMishap, type Position, sceneAt, startOf } from '../../story/position.js';
import type { Scene } from '../../story/story.js';
import { findingsText } from '../findings.js';
import { type Lines, readLines } from '../lines.js';
import { painter, type Streams, storyWriter } from '../streams.js';
import { type Game, runCommand } from './commands.js';
import { pageText } from './page-text.js';
import { Puzzles } from './puzzle.js';

const NOT_A_CHOICE = 'That is not a valid choice, please try again\n';
const LOCKED = 'That choice is not available at this time, please try again\n';

type History = HistoryNode<Position>;

/** Reads lines until one moves the reader, and gives the new history, or else the exit status. */
async function answer(
  game: Game,
  history: History,
  scene: Scene,
  lines: Lines,
  puzzles: Puzzles,
  { stdin, stdout, stderr }: Streams,
): Promise<History | number> {
  for (;;) {
    if (stdin.isTTY && stdout.isTTY) stdout.write('> ');
    const line = await lines.next();
    if (line === undefined) {
      stderr.write('The input ended before the story did.\n');
      return 1;
    }
    const outcome = /^\/puzzle$/i.test(line) ? puzzles.again(history) : runCommand(line, game, history);
    if (outcome === 'quit') return 0;
    if (outcome instanceof HistoryNode) return outcome;
    const number = /^\d+$/.test(line) ? Number(line) : 0;
    const offer = scene.offers[number - 1];
    const next = offer && puzzles.isOpen(offer) && advance(game.story, history.state, number);
    if (next && !isMishap(next)) return history.push(next);
    if (outcome) (outcome.isResult ? stdout : stderr).write(`${visible(outcome.say)}\n`);
    else stdout.write(offer ? LOCKED : NOT_A_CHOICE);
  }
}

/** Plays a story a step at a time, without expanding it, and gives the exit status. `dir` is for findings. */
export async function play(game: Game, dir: string, streams: Streams): Promise<number> {
  const { story } = game;
  const { stdin, stdout, stderr } = streams;
  const lines = readLines(stdin);
  const print = storyWriter(stdout);
  const isLive = stdin.isTTY && stdout.isTTY;
  const puzzles = new Puzzles(story, streams, lines);
  if (isLive) stdout.write(painter(stdout)('dim', 'Type the number of a choice, or /help.\n'));
  try {
    for (let history: History | number = new HistoryNode(startOf(story)); ;) {
      const scene = sceneAt(story, history.state);
      if (scene.mishap) {
        stderr.write(findingsText([mishapFinding(story, scene.mishap, scene.page)], dir, painter(stderr)));
        return 1;
      }
      const { text, closing } = pageText(story, scene, { columns: stdout.columns });
      print(`${isLive ? '\n' : ''}${text}`);
      print(
        (await puzzles.leaveUnsolved(scene)) ? pageText(story, scene, { isOpen: puzzles.isOpen }).closing : closing,
      );
      if (scene.ending) return 0;
      if (!scene.offers.some(({ open }) => open))
        stderr.write('There is no way on from here. Type /undo, /restart or /quit.\n');
      history = await answer(game, history, scene, lines, puzzles, streams);
      if (typeof history === 'number') return history;
    }
  } finally {
    lines.close();
  }
}
