// A page in the terminal, byte for byte.
import type { Roll } from '../../runtime/dice.js';
import { plainTextIn } from '../../story/parts.js';
import { closingWords } from '../../story/settings.js';
import type { Offer, Scene, Story } from '../../story/story.js';
import { type Shown, unfold, type Unfolded, unfoldToDraw } from '../../story/unfold.js';
import { labelsOf } from '../../story/words.js';
import { DEFAULT_STRINGS, fill } from '../../strings/strings.js';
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
  /** Each `{ask}` is put to the reader after the text, and so is left out of it. */
  readonly asks?: boolean;
  /** The draws made on the way to the page, and on it. */
  readonly rolls?: { readonly before: readonly Roll[]; readonly here: readonly Roll[] };
}

const WIDEST = 80;

function rollText({ draw: { kind, count, least, most }, result }: Roll): string {
  // The position of a pick would tell the reader nothing.
  if (kind === 'either') return `[${DEFAULT_STRINGS.rolledUnseen}]`;
  return `[${kind === 'dice' ? `${count}d${most}` : `${least} to ${most}`}: ${fill(DEFAULT_STRINGS.rolled, { result })}]`;
}

const isAsk = (shown: Shown): boolean => typeof shown === 'object' && shown.kind === 'element' && shown.role === 'ask';

const rollBlock = (rolls: readonly Roll[] = []): string[] => (rolls.length ? [rolls.map(rollText).join('\n')] : []);

function proseOf(story: Story, scene: Scene, whole: Unfolded, { columns, asks, rolls }: PageOptions): string {
  const { settings } = story;
  const blocksIn = ({ content, footer }: Unfolded): string[] =>
    blocks(
      [...content, ...footer]
        .filter((each) => !(asks && isAsk(each)))
        .map((each) => (columns ? refilled(each, Math.min(WIDEST, columns), settings) : each)),
    );
  const texts = blocksIn(whole);
  // The dice fall after the last whole block that comes before them.
  const earlier = blocksIn(unfoldToDraw(story, scene));
  const differing = earlier.findIndex((text, i) => text !== texts[i]);
  texts.splice(differing < 0 ? earlier.length : differing, 0, ...rollBlock(rolls?.here));
  const title = settings.titles && scene.page.title;
  return [...rollBlock(rolls?.before), ...(title ? [title] : []), ...texts].join('\n\n');
}

export function pageText(story: Story, scene: Scene, options: PageOptions = {}): PageText {
  const { isOpen = ({ open }: Offer): boolean => open } = options;
  const unfolded = unfold(story, scene);
  const words = plainTextIn(unfolded.content) ?? proseOf(story, scene, unfolded, options);
  const text = words && !words.endsWith('\n') ? `${words}\n` : words;
  if (scene.ending) {
    const name = scene.endingName ? `Ending: ${scene.endingName}\n` : '';
    return { text, closing: `\n${name}${closingWords(DEFAULT_STRINGS, scene.ending)}\n` };
  }
  const lines = labelsOf(unfolded).map(
    (label, i) => ` ${i + 1}. ${isOpen(scene.offers[i]) ? label : '<UNAVAILABLE>'}\n`,
  );
  return { text, closing: `\n${DEFAULT_STRINGS.prompt}\n\n${lines.join('')}` };
}
