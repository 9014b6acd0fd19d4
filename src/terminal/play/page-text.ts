// A page in the terminal, byte for byte.
import { plainTextIn } from '../../story/parts.js';
import type { Offer, Scene } from '../../story/story.js';
import { closingWords } from '../../story/settings.js';
import { DEFAULT_STRINGS } from '../../strings/strings.js';
import type { Story } from '../../story/story.js';
import { unfold, type Unfolded } from '../../story/unfold.js';
import { labelsOf } from '../../story/words.js';
import { blocks, refilled } from './prose-text.js';

interface PageText {
  readonly text: string;
  /** The ending's sentence, or the question and the choices. */
  readonly closing: string;
}

interface PageOptions {
  /** Which of the scene's offers can be taken. */
  readonly isOpen?: (offer: Offer) => boolean;
  /** The width of the terminal, if there is one, to which Markdown is wrapped. */
  readonly columns?: number;
}

const WIDEST = 80;

function textOf({ content, footer }: Unfolded, title?: string, columns?: number): string {
  const shown = [...content, ...footer].map((each) => (columns ? refilled(each, Math.min(WIDEST, columns)) : each));
  const text = plainTextIn(content) ?? [...(title ? [title] : []), ...blocks(shown)].join('\n\n');
  return text && !text.endsWith('\n') ? `${text}\n` : text;
}

export function pageText(
  story: Story,
  scene: Scene,
  { isOpen = ({ open }) => open, columns }: PageOptions = {},
): PageText {
  const unfolded = unfold(story, scene);
  const text = textOf(unfolded, scene.page.title, columns);
  if (scene.ending) return { text, closing: `\n${closingWords(DEFAULT_STRINGS, scene.ending)}\n` };
  const lines = labelsOf(unfolded).map(
    (label, i) => ` ${i + 1}. ${isOpen(scene.offers[i]) ? label : '<UNAVAILABLE>'}\n`,
  );
  return { text, closing: `\n${DEFAULT_STRINGS.prompt}\n\n${lines.join('')}` };
}
