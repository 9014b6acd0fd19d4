import { type Expression, operandsOf } from '../../../runtime/expression.js';
import { BACK, itemName } from '../../../runtime/program.js';
import { eachStep, readsOf } from '../../../runtime/steps.js';
import type { Story, Variable } from '../../../story/story.js';
import type { ProseRenderer } from '../../prose/html.js';
import { hasWordsFor } from '../../prose/roll-table.js';
import { render } from '../../templates.js';
import { wayHtml } from './exits.js';
import { Passage } from './passage.js';
import type { Rulebook } from './rulebook.js';
import { numberHtml, raised, rule, textHtml, type Wording } from './wording.js';

function limitsOf(wording: Wording, { min, max }: Variable): string {
  const [low, high] = [min, max].map((limit) => (limit === undefined ? '' : numberHtml(limit)));
  if (!low && !high) return '';
  return wording.say(low && high ? 'sheetBetween' : low ? 'sheetLowest' : 'sheetHighest', { low, high });
}

function startingItems({ sets, variables, slots }: Story, set: string): string[] {
  const isHeld = (item: string): boolean => variables[slots.get(itemName(set, item)) as number].start === true;
  return sets.get(set)?.items.filter(isHeld) ?? [];
}

const hasNotation = (value: Expression): boolean =>
  value.kind === 'dice' ? !hasWordsFor(value.count, value.sides) : operandsOf(value).some(hasNotation);

/** Whether any roll is named as in "3d8". What is only printed is not rolled by hand. */
function namesDice({ hasDice, pages }: Story): boolean {
  let found = false;
  for (const { body } of hasDice ? pages : [])
    eachStep(body.steps, (step) => {
      found ||= step.kind !== 'print' && readsOf(step).some(({ value }) => hasNotation(value));
    });
  return found;
}

/** The rules, and room for all that a reader must remember. With `hasFields` it can be filled in on a screen. */
export function adventureSheet(book: Rulebook, prose: ProseRenderer, hasFields: boolean): string {
  const { story, wording, ways, style } = book;
  const declared = story.variables.filter(({ origin }) => origin === 'declared');
  const scores = declared
    .filter(({ start }) => typeof start !== 'boolean')
    .map((variable) => ({
      label: raised(wording.label(variable.name)),
      start: typeof variable.start === 'number' ? numberHtml(variable.start) : textHtml(`${variable.start}`),
      limits: limitsOf(wording, variable),
    }));
  const flags = declared
    .filter(({ start }) => typeof start === 'boolean')
    .map(({ name, start }) => ({ label: raised(wording.label(name)), isTicked: start }));
  const sets = [...story.sets.keys()].map((name) => {
    const items = startingItems(story, name).map(textHtml);
    return { label: raised(wording.label(name)), start: items.length ? wording.list(items) : wording.say('nothing') };
  });
  const boxes = [...wording.boxes].map(([name, number]) => ({
    number,
    isTally: wording.isTally(name),
  }));
  // On paper the way back is a section's number, and needs no list.
  const directory = ways.directory().filter(({ text }) => text !== undefined || !style.paper);
  const passage = new Passage(book, story.start, prose);
  return render('sheet/adventure-sheet', {
    strings: story.settings.strings,
    marks: wording.say('sheetRulesMarks', { example: rule(wording.say('sheetExample')) }),
    hasFields,
    namesDice: namesDice(story),
    scores,
    flags,
    sets,
    boxes,
    hasBack: story.slots.has(BACK),
    directory: directory.map((way) => wayHtml(book, way)),
    footer: passage.blocks(book.footer.onSheet()) + prose.footnotes(),
  });
}
