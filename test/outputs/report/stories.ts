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
