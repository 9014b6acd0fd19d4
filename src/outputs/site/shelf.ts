import { hrefTo } from '../file-names.js';
import type { Edition, OutputFile, ShelfPublication } from '../publication.js';
import { render } from '../templates.js';

/** A shelf's own files. Each story's go under its directory's name. */
export function shelfFiles({ settings, stories }: ShelfPublication<Edition>): OutputFile[] {
  const entries = [...stories].map(([name, { graph }]) => ({
    href: hrefTo(`${name}/index.html`),
    settings: graph.story.settings,
  }));
  return [
    { path: 'index.html', content: () => render('site/shelf', { settings, entries }) },
    { path: '.nojekyll', content: () => '' },
  ];
}
