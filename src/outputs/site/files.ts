import type { Paging } from '../../story/paging.js';
import { hrefTo } from '../file-names.js';
import { imageTag, ProseRenderer } from '../prose/html.js';
import type { Edition, OutputFile } from '../publication.js';
import { render } from '../templates.js';
import { commonFiles } from './common-files.js';
import { frameOf, styleLink } from './document.js';
import { assetHref, coverOf, creditsOf, homeOf } from './home.js';
import { pageFile } from './paths.js';
import { puzzleFiles } from './puzzle.js';
import { storyPageFiles } from './story-pages.js';

interface SiteOptions {
  /** Whether the title page links to a report. */
  readonly withReport: boolean;
}

function titlePage(edition: Edition<Paging>, { withReport }: SiteOptions): string {
  const home = homeOf(edition);
  const { story, paging } = edition;
  const prose = new ProseRenderer(story.settings, {
    choice: (_, label) => label,
    image: (image) => imageTag(image, assetHref(home, image.path)),
    puzzle: () => '',
  });
  const body = render('site/title', {
    ...creditsOf(home),
    cover: coverOf(home),
    blurb: prose.all(story.blurb),
    start: hrefTo(`pages/${pageFile(story, paging.start)}`),
    withReport,
  });
  return frameOf(home, styleLink(home))(story.settings.title, body, '');
}

/** Every file of a story's site but its pages and its report. */
export function frameFiles(edition: Edition<Paging>, options: SiteOptions): OutputFile[] {
  return [
    { path: 'index.html', content: () => titlePage(edition, options) },
    ...commonFiles(homeOf(edition), ['']),
    ...puzzleFiles(edition.story),
  ];
}

/** Every file of a story's site but its report. */
export function siteFiles(edition: Edition, options: SiteOptions): OutputFile[] {
  const files = frameFiles(edition, options);
  for (const page of edition.story.pages) for (const file of storyPageFiles(edition, page)) files.push(file);
  return files;
}
