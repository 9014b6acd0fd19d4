/** Why something was left behind or changed: a heading for the list, and what to do. */
export const REASONS = {
  script: [
    'JavaScript',
    'It is not run. Where it changes a variable or leads to a passage, write a `{set}` or a choice.',
  ],
  macro: [
    'Macros that turnto has no match for',
    'Any text within them is kept. Write what they did with `{if}`, `{set}` and choices, or delete the comment.',
  ],
  broken: ['Markup that could not be read', 'It has a slip that Twine would show as an error. Write what was meant.'],
  loop: [
    'Loops, and widgets with arguments',
    'Write each case out. `{bag}` prints a whole set, and `{include "Page"}` repeats a text.',
  ],
  value: [
    'Values that could not be worked out',
    'turnto has true and false, whole numbers, texts and sets of texts. Put each another way. A condition was taken as true if it only guards a link, and otherwise as false.',
  ],
  fraction: ['Fractions', 'Numbers are whole. Count in a smaller unit, such as pence or tenths.'],
  join: ['Texts that are joined', 'Keep the parts in variables of their own, and print them side by side.'],
  typed: [
    'Typed text that is tested or copied',
    'What a reader types can only be printed. For a password, write `- {answer "word"} [Speak](#page)`.',
  ],
  unset: [
    'Values that no passage sets',
    'They may have come from a script. Declare each under `vars`, and use it here.',
  ],
  marked: [
    'Macros and links within a value',
    'A value is plain text, so only its words were kept. Move the rest to a page, and `{include}` that.',
  ],
  division: [
    'Division',
    'It now rounds down, and a divisor that may be less than 1 is taken as at least 1. See that the sums still suit.',
  ],
  defined: [
    'Tests of whether a variable is set',
    'Every variable has a value from the start, so these now test for false, 0 or an empty text. See that this suits.',
  ],
  dice: [
    'Too many dice at once',
    'One arrival can roll 100,000 combinations, so these now give a middle value. Use smaller dice, or roll on several pages.',
  ],
  timed: [
    'Timed text',
    'It is shown at once, and a timed jump is a choice. If the pause matters, start a new page there.',
  ],
  moved: [
    'Text that was put elsewhere on the page',
    'It is shown where its macro stood, and replaces nothing. Move it, or wrap the old text in an `{if}`.',
  ],
  stays: [
    'Links that change something and stay on the page',
    'Each is now a choice that comes back to its page. `{once}` marks those that could be clicked once a visit: it means once a game.',
  ],
  click: [
    'Clicks on words that stand elsewhere',
    'The words were not found just once in the passage, so the link stands by itself. Put it in an `{if}` if they were not always there.',
  ],
  undo: [
    'Links that undo a turn',
    "These, and all like them, go back a page but undo no `{set}`. The browser's Back button does undo a choice, so they can be deleted.",
  ],
  case: ['Changes of capitals', 'The text is used as it is. Keep a second variable for the other spelling.'],
  options: ['Menus, cycling links and tick boxes', 'Each option is now a choice that comes back to its page.'],
  unseen: [
    'Text that Twine never showed',
    'It stood beside a jump, or was hidden. Take it out of its comment to show it.',
  ],
  restart: ['Links that restart the story', 'Every ending offers that already. Delete the comment.'],
  include: [
    'Passages that could not be included',
    'There is no such passage, or it would include itself. Name another page, or write the text in place.',
  ],
  circle: ['Jumps that may go round in a circle', 'One of them now shows "…" and waits, so that no reader is stuck.'],
  remote: [
    'Images on other hosts',
    'A page loads nothing from elsewhere. Save each in `images/`, and write `![What it shows](images/name.png)`.',
  ],
  image: [
    'Images that were not found',
    'They were not within the folder of the Twine file. Put each in `images/`, and write `![What it shows](images/name.png)`.',
  ],
  sound: [
    'Sound and video',
    'Nothing plays, stops or fades by itself, and only files within the folder of the Twine file were taken. For a player, put the file in `media/`, and write `![Rain](media/rain.mp3)`.',
  ],
  html: ['HTML', 'Markdown has nothing like it. Write what it showed as text, or delete the comment.'],
  duplicate: ['Passages that share a name', 'Links lead to the first. Link to this one by its new name, or delete it.'],
} as const satisfies Record<string, readonly [string, string]>;

export type Reason = keyof typeof REASONS;
