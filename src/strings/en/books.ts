/** The words that only books have. */
export const BOOK_STRINGS = {
  turnTo: 'turn to {section}',
  /** Round what follows a choice: its section, or what the reader must do on taking it. */
  brackets: '({words})',
  howToPlay:
    'Do not read this book in order. Start at the first section, and at each choice go to the number that it gives. You need no pencil: the numbers remember what you have done.',
  howToPlayEbook:
    'Do not read this book in order. Follow the link of each choice that you make, instead of turning the page.',
  contents: 'Contents',
  randomTable: 'Random numbers',
  randomTableHint: 'If you have no such dice, use the table at the back.',
  randomTableHelp: 'Close your eyes and put a finger on the table. Use the number that it lands on.',
};
