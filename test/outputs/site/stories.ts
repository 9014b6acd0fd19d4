// Stories that hold every kind of thing a page can show.

export const PICTURE =
  '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="300"><rect width="900" height="300" fill="#789"/></svg>';
const LONG_WORD = 'Llanfair'.repeat(9);

/** It lacks a page and has a dead end, so it builds only as a draft. */
export const sampler = (settings = '') => ({
  'view.svg': PICTURE,
  'story.md': `---
title: The Ferry
author: The turnto contributors
description: A crossing with a little of everything.
footer: Purse
vars:
  coins: 1
${settings}
---

Mind the *gap*.

## Quay

You could [ask the ferryman](#timetable), or read [a notice](https://example.org/notice) about ${LONG_WORD}.

- [Go aboard](#far-side)
- {needs coins > 1} [Take a cabin](#far-side)
- With your last strength, [swim](#water), though [nobody advises it](https://example.org/tides).
- [](#cellar)
- [Wander off](#moor)

## Timetable

![The far side](view.svg)

### Sailings

| Boat | Monday | Tuesday | Wednesday | Thursday | Friday | Saturday | Sunday |
|:--|--:|--:|--:|--:|--:|--:|:-:|
| Heron | 9.00 | 9.00 | 9.30 | 9.00 | 9.00 | 11.00 | ~~12.00~~ |

> No **livestock**, says the sign, and no \`whistling\`.

\`\`\`
${'dot dash '.repeat(14)}
\`\`\`

1. Pay.
2. Sit.

---

Then [go back](#quay).

## Far side

Dry land. {win}

## Water

It is cold. {lose}

## {#cellar}

The door swings shut.

- {needs coins > 5} [Pay to leave](#quay)

## Purse

Coins: {coins}
`,
});

export const WRAPPED = `The ferry leaves from the end of the long stone quay at nine, or whenever the
ferryman has finished his breakfast, and it does not wait for anyone who is
still buying a ticket.`;

const VERSE = `    Over the water,
    And over the sand,
    Back by the morning.`;

export const DIAGRAM = `+----------+                                      +----------+
|   quay   | -----------------------------------> | far side |
+----------+                                      +----------+`;

export const TEXT = `${WRAPPED}\n\n${VERSE}\n\n\nThe route:\n${DIAGRAM}\n\n\tTwo  spaces & a <tab>.\n`;

export const plainText = (text = TEXT, settings = '') => ({
  'page1.txt': `2:Go aboard\n3:\n#\n${text}`,
  'page2.txt': 'WIN\n#\nDry land.\n',
  'page3.txt': 'LOSE\n#\nIt is cold.\n',
  'story.yaml': settings,
});
