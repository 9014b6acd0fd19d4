// What was proved, and what was only tried, in a writer's words.
import { count, listed } from '../../diagnostics/wording.js';
import { eachStep } from '../../runtime/steps.js';
import { hasPuzzles } from '../../story/story.js';
import { boundText, roughly } from './chances.js';
import type { Subject } from './subject.js';

/** A greater count may have been rounded, and nobody would read its digits. */
const MOST_EXACT = 1e9;
const STATE = 'A state is a page, with the values that still matter there.';

export const statesText = (states: number): string =>
  states < MOST_EXACT ? count(states, 'state') : `${states > 1e300 ? 'over' : 'about'} ${roughly(states)} states`;

function blame({ facts: { blamed }, refer }: Subject): string {
  if (!blamed?.length) return '';
  const names = listed(blamed.map((label) => `<code>${refer.words(label)}</code>`));
  return `A proof was too much work, mostly because of ${names}. A min and a max, or fewer values, may bring one within reach.`;
}

/** The claim in a word or two, and then its grounds, as HTML. */
export function methodOf(subject: Subject): { claim: string; grounds: string } {
  const { method, states, games } = subject.facts;
  const all = statesText(states);
  const covered = `turnto covered every possible game, through ${all}, by working on many at once. ${STATE}`;
  switch (method) {
    case 'exhaustive':
      return { claim: 'Proved.', grounds: `turnto played every possible game, through ${all}. ${STATE}` };
    case 'symbolic':
      // A story with only one way to end needs no sample.
      return subject.fullReport().odds?.margin === 0
        ? { claim: 'Proved.', grounds: covered }
        : { claim: 'Proved, but for the odds.', grounds: `${covered} The odds can only be sampled.` };
    case 'sampled':
      return {
        claim: 'Sampled, not proved.',
        grounds:
          `turnto played ${games === undefined ? 'some games' : count(games, 'game')}, steering them to what it had not yet seen, and met ${all}. ${STATE} All that they met can really happen. What they missed, such as a rare trap or ending, may still be there. ${blame(subject)}`.trim(),
      };
  }
}

/** A broken `{expect}` is an error, so a story that has a report has none that is known to be. */
export function expectationsNote({ story, isProved }: Subject): string {
  let all = 0;
  for (const { body } of story.pages) eachStep(body.steps, ({ kind }) => (all += Number(kind === 'expect')));
  if (!all) return '';
  const yours = all > 1 ? `any of your ${count(all, 'expectation')}` : 'your expectation';
  return isProved ? `No game breaks ${yours}.` : `No sampled game broke ${yours}, but another game may.`;
}

/** How far the odds can be trusted, or why there are none. */
export function oddsNote({ story, facts, fullReport }: Subject): string {
  const { odds } = fullReport();
  if (!odds) {
    return facts.method === 'exhaustive'
      ? 'The odds are left out, because a loop in the story is too big to solve exactly.'
      : 'The odds are left out, because games of random choices run too long to sample.';
  }
  const reader = `a reader who picks at random among the open choices${story.hasDice ? ', with fair dice' : ''}`;
  const hasAnswers = story.pages.some(({ body }) => body.choices.some(({ answers }) => answers));
  const skills = [hasPuzzles(story) && 'solves every puzzle', hasAnswers && 'knows every answer'];
  const sentences = [
    !odds.margin
      ? `The odds are exact, for ${reader}.`
      : `The odds are sampled, for ${reader}. 99 times in 100, such a figure is within ${boundText(odds.margin)} percentage points of the truth.`,
    skills.some(Boolean) && `That reader ${listed(skills.filter((skill) => skill !== false))}.`,
  ];
  return sentences.filter(Boolean).join(' ');
}
