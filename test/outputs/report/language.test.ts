import { expect, test } from 'vitest';
import { range } from '../../support/stories.js';
import { reportOn } from './reading.js';
import { KEEP, longWay } from './stories.js';

test('routes show rolls, puzzles and answers, and do not count a silent step as a choice', async () => {
  const { words } = await reportOn(KEEP);
  expect(words('verdict')).toContain('Shortest win 3 choices');
  expect(words('walkthrough')).toMatch(
    /takes 3 choices, with the rolls shown.* Fight Rolls 5 on 1d6 Go in choice 1 Relay Shows nothing.* Vault Win: The Thief/,
  );
  expect(words('endings')).toContain(
    'The Heir, on Vault Win 33.3%Route: 4 choices Gate Go round Porch Solve the puzzle first Open it Door Type “swordfish” Speak Relay sends the reader straight on Hall',
  );
  expect(words('endings')).toContain('That reader solves every puzzle and knows every answer.');
  expect(words('no-return')).toContain('Fight Again With bad luck: Ends at Death');
});

test('each choice of the walkthrough is weighed against the best', async () => {
  // The fight is lost on two hits in a row, each of 4 in 6.
  expect((await reportOn(KEEP)).words('walkthrough')).toContain(
    '100% Go round best 100% Look at your notes as good 55.6% Fight costs 44.4 points 0% Give up no win after it',
  );
  const { words } = await reportOn(KEEP.replace('- [Go round](#porch)\n', ''));
  expect(words('verdict')).toMatch(/at random Wins 27.8% Loses 72.2% .* best choice Wins 55.6%/);
  expect(words('walkthrough')).toContain('55.6% Fight best');
});

test('a set lists its items, and the verdict names the slips of the language', async () => {
  const { words } = await reportOn(KEEP.replace('A troll.', '{set hp -= 1} A troll. {if false}{ending}{end}'));
  expect(words('variables')).toMatch(
    /hp Stamina A number.* bag A set. Starts as "rope". Set on Porch \S+ Door \S+ Read on Notes \S+ Hall \S+ Vault \S+ "rope" .* "key" Given on Porch \S+ Tested or taken on Vault \S+ "lamp" Never held .* after Text/,
  );
  expect(words('verdict')).toMatch(
    /1 effect that a reader can repeat at will, 1 item that is never given.*notes on 1 ending that is never reached/,
  );
});

test('the verdict says how far the expectations are known to hold', async () => {
  const story = KEEP.replace('Gold.', '{expect hp > 0} Gold.').replace(
    'Dark.',
    'Dark. {if hp < 2}{expect hp < 2}{end}',
  );
  expect((await reportOn(story)).words('verdict')).toContain('No game breaks any of your 2 expectations.');
  expect((await reportOn(story, { state: 'sheet', analysis: 'sampled' })).words('verdict')).toContain(
    'No sampled game broke any of your 2 expectations, but another game may.',
  );
  expect((await reportOn(KEEP)).words('verdict')).not.toContain('expectation');
});

test('long routes share the files that hold their beginnings', async () => {
  const ends = range(30).map((i) => `## End ${i}\n\n{lose}\n\n`);
  const choices = range(30).map((i) => `- [Stop](#end-${i})\n`);
  const { names } = await reportOn(longWay(450).replace('- [Fall]', `${choices.join('')}- [Fall]`) + ends.join(''));
  expect(names.filter((name) => name.startsWith('steps-'))).toEqual(['steps-1.html', 'steps-2.html']);
});

test('points of no return past the first hundred are still named', async () => {
  const choices = range(120).map((i) => `- [Jump *${i}*](#pit)\n`);
  const file = await reportOn(`## Top\n\n${choices.join('')}- [Wait](#out)\n\n## Pit\n\n{lose}\n\n## Out\n\n{win}\n`);
  expect(file('no-return-1.html').match(/(?<=Jump )\d+/g)).toEqual(range(120).map(String));
});

test.each(['exhaustive', 'symbolic'])('a death that a {goto} leads to ends the story at once: %s', async (analysis) => {
  const story = `---
footer: Pulse
vars:
  health: 1
---

## Ledge

- [Jump](#beach) {set health = 0}
- [Climb](#beach)

## Beach

Sand.

- [Swim home](#home)

## Pulse

{if health == 0}{goto "Grave"}{end}

## Grave

{lose}

## Home

{win}
`;
  const { words } = await reportOn(story, { analysis });
  expect(words('no-return')).toMatch(/at 1 choice\. It ends the story at once\..* Ledge Jump Ends at Grave/);
});

test('a variable is set where the reader types it', async () => {
  const story =
    '---\nstate: sheet\nvars:\n  name: Kit\n---\n## Porch\n\n{ask name "Who?"}\n\n[In](#hall)\n\n## Hall\n\n{win}';
  expect((await reportOn(story)).words('variables')).toContain('Set on Porch story.md:8');
});
