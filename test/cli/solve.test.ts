import { expect, test } from 'vitest';
import { turnto } from '../support/cli.js';
import { folder } from '../support/files.js';
import { vars } from '../support/stories.js';

const MINE = `${vars('gold: { start: 0, max: 9 }', 'bag: []')}## Camp

- [Dig](#pit) {set gold += 1d3}
- {needs gold >= 4} [Buy a mule](#shop) {set bag += "mule", gold -= 4}

## Pit

{goto "Camp"}

## Shop

{win}
`;
const solve = (flags, options) => turnto(['solve', folder({ 'story.md': MINE }), ...flags], options);
const lines = (...flags) => solve(flags).stdout.trimEnd().split('\n');

test('a route shows its rolls and its silent pages', () => {
  expect(lines()).toEqual([
    'Page camp Choice 1',
    'Page pit Silent Rolls 1',
    'Page camp Choice 1',
    'Page pit Silent Rolls 3',
    'Page camp Choice 2',
    'Page shop WIN',
  ]);
});

test.each(['exhaustive', 'symbolic'])('--to and --where ask for a route, by the %s method', (method) => {
  const route = (...flags) => lines('--state', 'sheet', '--analysis', method, ...flags);
  expect(route('--to', 'Camp')).toEqual(['Page camp']);
  expect(route('--where', 'gold == 2')).toEqual(['Page camp Choice 1', 'Page pit Rolls 2']);
  expect(route('--to', 'shop', '--where', 'gold == 5 and "mule" in bag')).toHaveLength(8);
  expect(route('--to', 'shop', '--where', 'gold > 5')).toEqual(['There is no such route']);
});

test('a slip in the question is wrong usage, with the fix', () => {
  expect(solve(['--to', 'shpo'], { exit: 2 }).stderr).toContain('Did you mean "shop"?');
  expect(solve(['--where', 'glod > 1'], { exit: 2 }).stderr).toContain('Did you mean "gold"?');
  expect(solve(['--where', '"mlue" in bag'], { exit: 2 }).stderr).toContain('Did you mean "mule"?');
});

test.each(['exhaustive', 'symbolic', 'sampled'])(
  'a question that divides by zero is at fault, by the %s method',
  (method) => {
    const { stderr } = solve(['--state', 'sheet', '--analysis', method, '--where', '9 / gold > 4'], { exit: 2 });
    expect(stderr).toContain('--where: On the page "camp", this condition divides by zero.');
    expect(stderr).not.toContain('story.md');
  },
);

test('a question may guard its divisor, and is not blamed for what the story divides', () => {
  expect(lines('--where', 'gold != 0 and 9 / gold == 4')).toEqual(['Page camp Choice 1', 'Page pit Rolls 2']);
  const story = folder({ 'story.md': MINE.replace('{win}', 'Each has {9 / gold}. {win}') });
  expect(turnto(['solve', story, '--where', 'gold > 1'], { exit: 1 }).stderr).toMatch(
    /story.md:\d+:10: error division/,
  );
});

test('a question whose numbers grow too large is at fault', () => {
  const { stderr } = solve(['--where', 'gold * 9000000000000000 * 9 > 1'], { exit: 2 });
  expect(stderr).toContain('this condition makes a number that is too large');
});
