/** The puzzles' words on a page. A story's `strings` can change each. */
export const PUZZLE_STRINGS = {
  puzzleUnscramble:
    'Slide rows and columns until the board matches the goal. A tile that leaves one edge comes back at the other.',
  puzzleUnscrambleHelp: 'Drag a row or a column. Or choose a tile, and use the buttons or Shift with an arrow key.',
  puzzle2048: 'Slide all the tiles one way. Two of a kind join into their sum, and each move brings a new tile.',
  puzzle2048Help: 'Swipe, use the buttons, or select the board and use the arrow keys.',
  puzzleHonour: 'You are on your honour: solve the puzzle before you take a choice that depends on it.',
  puzzle2048Unplayable: 'This game cannot be played here. Count it as solved, and carry on.',
  puzzleIfSolved: 'If you solved the puzzle',
  puzzleBoard: 'Board',
  puzzleGoal: 'Goal',
  puzzleSolution: 'A solution',
  puzzleScore: 'Score',
  puzzleRow: 'Row',
  puzzleColumn: 'Column',
  puzzleBlank: 'blank',
  puzzleNewTile: 'New tile',
  puzzleLeft: 'left',
  puzzleRight: 'right',
  puzzleUp: 'up',
  puzzleDown: 'down',
  puzzleUndo: 'Undo',
  puzzleRestart: 'Restart',
  puzzleSolved: 'Solved!',
  puzzleBlocked: 'Nothing can move that way.',
  puzzleStuck: 'No move is left. Undo, or restart.',
};

export type PuzzleStrings = typeof PUZZLE_STRINGS;
