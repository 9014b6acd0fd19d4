// What stands round the sections of a book.
import { hasPuzzles, type Story } from '../../story/story.js';
import { directionOf } from '../prose/direction.js';
import { forStyleElement } from '../prose/stylesheet.js';
import { creditsOf } from '../site/home.js';
import { render, templateText } from '../templates.js';

/** Renders `templates/book/NAME.eta`, which is given the story's settings too. */
export function renderBook(name: string, { settings }: Story, data: object = {}): string {
  return render(`book/${name}`, {
    settings,
    dir: directionOf(settings.lang),
    credits: creditsOf({ settings }),
    ...data,
  });
}

export const puzzleStyles = (story: Story): string => (hasPuzzles(story) ? templateText('styles/puzzle.css') : '');

/** The styles of an e-book or a printed book. They leave the theme aside, which is made for a browser's window. */
export const bookStyles = (story: Story, name: 'epub' | 'print'): string =>
  [
    templateText('book/text.css'),
    templateText('styles/text.css'),
    story.settings.state === 'sheet' ? templateText('styles/by-hand.css') : '',
    puzzleStyles(story),
    templateText(`book/${name}.css`),
  ].join('\n');

/** An HTML file that needs no other. */
export function* wholePage(
  story: Story,
  styles: Iterable<string>,
  body: Iterable<string>,
  scripts: Iterable<string> = [],
): Generator<string> {
  yield renderBook('head', story);
  yield '<style>\n';
  for (const css of styles) yield forStyleElement(css);
  yield '</style>\n';
  yield* scripts;
  yield '</head>\n<body>\n';
  yield* body;
  yield '</body>\n</html>\n';
}
