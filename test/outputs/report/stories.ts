import { numbered, range } from '../../support/stories.js';

/** A draft with a page of every kind. */
export const cellar = (settings = '') => `---
title: The Cellar
${settings}
vars:
  lamp: false
---

## Hall

{if lamp}Bright.{else}Dark as pitch.{end}

{include "Status"}

- {needs lamp} [Go down](#cellar)
- [Search the pantry](#pantry)
- [Climb *up*](#stairs)
- [Jump](#fall)
- [Wander off](#maze)
- {if lamp and not lamp} [Fly](#attic)

## Pantry

A lamp. {set lamp = true}

- [Take it back](#hall)
- [Step outside](#garden)

## Cellar

Jam. {win}

## Stairs

They [give way](#fall).

## Fall

Ouch. {lose}

## Maze

You [turn left](#maze).

## Attic

Dust, and [a ladder](#hall).

## Status

Lamp: {lamp}, still
`;
export const CELLAR = cellar();

/** Every second page loses, and the last wins. */
export const corridor = (size) =>
  numbered(
    ...range(size).map((i) =>
      i % 2 ? 'LOSE\n#\nOver.\n' : `${i + 2}:Stop\n${i + 3}:On from ${i + 1}\n#\nA long way.\n`,
    ),
    'WIN\n#\nThere.\n',
  );

export const HOSTILE = '</title></svg><script>x()</script> "]; a -> b \\N &amp; `c` %%{init}%% #35;';

/** Puts HOSTILE wherever a story's words reach the report. */
export function hostile() {
  const escaped = HOSTILE.replace(/[^\w\s]/g, '\\$&');
  const text = `---
title: ${JSON.stringify(HOSTILE)}
lang: ar
vars:
  word: ${JSON.stringify(HOSTILE)}
---

## ${escaped} {#a}

- [${escaped}](#b)
- [${'W'.repeat(300)}](#c)
- [${escaped}](#c)
- {if word == "<i>"} [Never](#b)

## باب ${'م'.repeat(200)} {#b}

{win}

## ${escaped} {#c}

[Again](#c)
`;
  return { 'story.md': text, 'rankings.txt': `1000 ${HOSTILE}\n900 ${'W'.repeat(300)}\n` };
}

/** Uses dice, a set, silent pages, links that depend on the game, a puzzle, an answer and named endings. */
export const KEEP = `---
title: The Keep
vars:
  hp: { start: 2, min: 0, max: 2, label: Stamina }
  bag: [rope]
  after: Vault
---

## Gate

A troll.

- [Fight](#fight)
- [Go round](#porch)
- [Give up](#death)
- [Look at your notes](#notes)

## Notes

You have {bag}. [Close them](#back)

## Fight

It swings. {if 1d6 <= 4}It hits. {set hp -= 1}{if hp == 0}{goto "Death"}{end} [Again](#fight){else}You duck. [Go in](#relay){end}

## Porch

A lock.

{puzzle 2048 target=16}

- {solved} [Open it](#door) {set bag += "key"}

## Door

Who goes there?

- {answer "swordfish"} [Speak](#relay) {set bag -= "rope"}

## Relay

{goto "Hall"}

## Hall

Quiet. {if "lamp" in bag}And bright.{end} [Go on](#{after})

## Vault

Gold. {if "key" in bag}{win "The Heir"}{else}{win "The Thief"}{end}

## Death

Dark. {lose}
`;

/** The nearest way to Bridge loses, and a longer one wins there. */
export const BRIDGE = `---
vars:
  rope: false
---

## Bank

- [Cross](#bridge)
- [Search](#shed)

## Shed

{set rope = true}

{puzzle 2048 target=16}

- {solved} [Cross with the rope](#bridge)

## Bridge

{if rope}Safe. {win}{else}Down. {lose}{end}
`;

/** Each room leads to the next, and to one \`reach\` further on, so that about as many lines run side by side. */
export const braid = (size, reach) =>
  range(size)
    .map((i) => {
      const onward = [i + 1, i + reach].filter((to) => to < size).map((to) => `- [On](#room-${to})\n`);
      return `## Room ${i}\n\n${onward.join('') || '{win}\n'}`;
    })
    .join('\n');

/** A long way to a trap, with a variable that every page reads. */
export const longWay = (size) =>
  `---\nvars:\n  coins: 0\n---\n\n${range(size)
    .map((i) => `## Step ${i}\n\n{coins} coins. [On](#step-${i + 1})\n\n`)
    .join('')}## Step ${size}\n\n- [Fall](#pit)\n- [Leave](#out)\n\n## Pit\n\n[Wait](#pit)\n\n## Out\n\n{win}\n`;
