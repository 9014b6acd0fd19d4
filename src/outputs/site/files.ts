import type { Paging } from '../../story/paging.js';
import { hrefTo, PageNames } from '../file-names.js';
import { ProseRenderer } from '../prose/html.js';
import type { Edition, OutputFile } from '../publication.js';
import { render } from '../templates.js';
import { commonFiles } from './common-files.js';
import { frameOf, styleLink } from './document.js';
import { assetStyle, coverOf, creditsOf, type Home, homeOf } from './home.js';
import type { FrameOptions } from './page-frame.js';
import { puzzleFiles, puzzleTitleHead } from './puzzle.js';
import { resumeFile, resumeOf, resumeScript } from './resume.js';
import { StoryPages } from './story-pages.js';

export interface SiteOptions extends FrameOptions {
  /** Whether the title page links to a report. */
  readonly withReport: boolean;
}

function titlePage(edition: Edition<Paging>, home: Home, start: string, { withReport, inFrame }: SiteOptions): string {
  const { story, isShelved } = edition;
  const prose = new ProseRenderer(story.settings, {
    ...assetStyle(home),
    leavesFrame: inFrame,
    choice: (_, label) => label,
    puzzle: () => '',
  });
  const resume = resumeOf(edition);
  const body = render('site/title', {
    ...creditsOf(home),
    cover: coverOf(home),
    blurb: prose.all(story.blurb) + prose.footnotes(),
    ...{ start, resume, withReport, inFrame, isShelved },
  });
  const frame = frameOf(home, styleLink(home) + (resume ? resumeScript(home) : ''));
  return frame(story.settings.title, body, { href: '', head: puzzleTitleHead(story) });
}

/** Every file of a story's site but its pages and its report. */
export function frameFiles(edition: Edition<Paging>, options: SiteOptions): OutputFile[] {
  const { story, paging } = edition;
  const home = homeOf(edition);
  const start = hrefTo(`pages/${new PageNames(story).fileOf(paging.start)}`);
  return [
    { path: 'index.html', content: () => titlePage(edition, home, start, options) },
    ...commonFiles(home, [''], story.hasDice),
    ...puzzleFiles(story, home, start),
    ...(resumeOf(edition) ? [resumeFile(home)] : []),
  ];
}

/** Every file of a story's site but its report. */
export function siteFiles(edition: Edition, options: SiteOptions): OutputFile[] {
  const files = frameFiles(edition, options);
  const { story, paging } = edition;
  const pages = new StoryPages(edition, paging, options);
  for (const page of story.pages) for (const variant of paging.variantsOf(page)) files.push(...pages.filesOf(variant));
  return files;
}
