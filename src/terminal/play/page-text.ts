// A page in the terminal, byte for byte.
import type { Scene } from '../../story/run.js';
import { DEFAULT_STRINGS } from '../../story/settings.js';
import type { Story } from '../../story/story.js';
import { unfold, type Unfolded } from '../../story/unfold.js';
import { labelsOf } from '../../story/words.js';
import { blocks } from './prose-text.js';

const CLOSINGS = { win: DEFAULT_STRINGS.win, lose: DEFAULT_STRINGS.lose, neutral: DEFAULT_STRINGS.end };

export interface PageText {
  readonly text: string;
  /** The ending's sentence, or the question and the choices. */
  readonly closing: string;
}

function textOf({ content, footer }: Unfolded, title?: string): string {
  const [first] = content;
  const isVerbatim = typeof first === 'object' && first.kind === 'verbatim';
  const text = isVerbatim ? first.text : [...(title ? [title] : []), ...blocks([...content, ...footer])].join('\n\n');
  return text && !text.endsWith('\n') ? `${text}\n` : text;
}

/** `isOpen` says which of the scene's offers can be taken. */
export function pageText(
  story: Story,
  scene: Scene,
  isOpen = (offer: Scene['offers'][number]): boolean => offer.open,
): PageText {
  const unfolded = unfold(story, scene);
  const text = textOf(unfolded, scene.page.title);
  if (scene.ending) return { text, closing: `\n${CLOSINGS[scene.ending]}\n` };
  const lines = labelsOf(unfolded).map(
    (label, i) => ` ${i + 1}. ${isOpen(scene.offers[i]) ? label : '<UNAVAILABLE>'}\n`,
  );
  return { text, closing: `\n${DEFAULT_STRINGS.prompt}\n\n${lines.join('')}` };
}
