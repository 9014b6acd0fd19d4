import { hrefTo } from '../file-names.js';
import { imageTag, ProseRenderer } from '../prose/html.js';
import type { Edition, OutputFile } from '../publication.js';
import { render, templateText } from '../templates.js';
import { imagePath, pageFile } from './paths.js';
import { puzzleFiles } from './puzzle.js';
import { storyPageFiles } from './story-pages.js';

export interface SiteOptions {
  /** Whether the title page links to a report. */
  readonly withReport: boolean;
}

function titlePage({ graph, assets }: Edition, { withReport }: SiteOptions): string {
  const { story } = graph;
  const prose = new ProseRenderer({
    choice: (_, label) => label,
    image: (image) => imageTag(image, hrefTo(imagePath(assets, image.path))),
    puzzle: () => '',
  });
  const start = hrefTo(`pages/${pageFile(story, graph.variantAt(0))}`);
  return render('site/title', { settings: story.settings, blurb: prose.all(story.blurb), start, withReport });
}

/** Every file of a story's site but its pages and its report. */
export function frameFiles(edition: Edition, options: SiteOptions): OutputFile[] {
  const { assets } = edition;
  return [
    { path: 'index.html', content: () => titlePage(edition, options) },
    { path: '.nojekyll', content: () => '' },
    { path: 'assets/style.css', content: () => templateText('styles/base.css') },
    ...puzzleFiles(edition.graph.story),
    ...[...assets].map(([path, content]) => ({ path: imagePath(assets, path), content })),
  ];
}

/** Every file of a story's site but its report. */
export function siteFiles(edition: Edition, options: SiteOptions): OutputFile[] {
  return [
    ...frameFiles(edition, options),
    ...edition.graph.story.pages.flatMap((page) => storyPageFiles(edition, page)),
  ];
}
