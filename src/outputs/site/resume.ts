// "Continue" and the endings found. The markup is hidden until browser/resume.ts fills it in.
import type { Paging } from '../../story/paging.js';
import type { Edition, OutputFile } from '../publication.js';
import { browserScript } from '../templates.js';
import type { Home } from './home.js';

/** For the templates of the title page and the shelf. */
export interface Resume {
  readonly continue: string;
  /** With a mark for the number found. */
  readonly found: string;
  readonly count?: number;
}

export function resumeOf({ story, paging }: Edition<Paging>): Resume | undefined {
  const { strings, resume, state } = story.settings;
  if (!resume && state !== 'sheet') return undefined;
  if (paging.mode === 'sheet') return { continue: strings.continue, found: strings.endingsFoundSoFar };
  return { continue: strings.continue, found: strings.endingsFound, count: paging.endings.length };
}

export const resumeScript = ({ assetDirectory }: Home, toTop = './'): string =>
  `\n<script src="${toTop}${assetDirectory}/resume.js" data-top="${toTop}" defer></script>`;

export const resumeFile = ({ assetDirectory }: Home): OutputFile => ({
  path: `${assetDirectory}/resume.js`,
  content: () => browserScript('resume'),
});
