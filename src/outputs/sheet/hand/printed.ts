import { fairDice } from '../../../runtime/dice.js';
import { type Expression, namesIn } from '../../../runtime/expression.js';
import { Random, seedFrom } from '../../../runtime/random.js';
import { Values } from '../../../runtime/values.js';
import type { Print } from '../../../story/parts.js';
import type { Page } from '../../../story/story.js';
import type { ProseRenderer } from '../../prose/html.js';
import { ledBranches } from './branches.js';
import { Phrase } from './phrase.js';
import type { Wording } from './wording.js';

/** `{gold}` by hand: "[your Gold]". Flavour changes nothing, so the page picks for the reader. */
export function printedHtml(wording: Wording, page: Page, prose: ProseRenderer, print: Print): string {
  const random = new Random(seedFrom(`${page.id} ${page.body.pieces} ${JSON.stringify(print.value)}`));
  let value: Expression = print.value;
  while (value.kind === 'either') value = random.pick(value.operands);
  if (!namesIn(value).length) {
    const values = new Values(wording.story, []);
    values.flavour = fairDice(random);
    return prose.text(`${values.readFlavour(value)}`);
  }
  // A text may be anyone's, as in "You wound the {enemy}".
  if (value.kind === 'variable' && typeof wording.variable(value.name)?.start === 'string')
    return `<span class="value">[${wording.name(value.name)}]</span>`;
  const phrase = new Phrase(wording, page, value);
  const words = phrase.isCondition(value)
    ? ledBranches(wording, page, [{ test: value, html: 'true' }, { html: 'false' }])
        .map(({ lead, html }) => wording.run(lead, html))
        .join(' / ')
    : phrase.value(value);
  return `<span class="value">[${wording.run(phrase.draws, words)}]</span>`;
}
