/**
 * The words of a story that is played by hand. `{name}` is a variable's label, in bold. Those that start in lower case
 * are clauses: `sheetSentence` makes one a sentence, and its first letter is then raised.
 */
export const SHEET_STRINGS = {
  sheet: 'Adventure sheet',
  sheetHowToPlay:
    'Do not read this book in order. Start at the first section, and go where your choices send you. You need a pencil and an eraser, to keep the adventure sheet.',
  sheetRules:
    'Each time you come to a passage, read it from top to bottom before you choose. Skip whatever stands under a condition that you do not meet; “Otherwise” is for those who met none of the conditions just above it. What stands in round brackets after a choice happens only if you take that choice.',
  /** `{example}` is `sheetExample`, in the type of an instruction. */
  sheetRulesMarks: 'Change this sheet only when an instruction {example} tells you to.',
  sheetExample: 'in type like this',
  sheetRulesLimits: 'A number never passes its limits: if it would, it stops there.',
  sheetStart: 'At the start',
  sheetLimits: 'Limits',
  sheetNow: 'Now',
  sheetBetween: '{low} to {high}',
  sheetLowest: 'at least {low}',
  sheetHighest: 'at most {high}',
  sheetBoxes: 'Boxes',
  sheetAnyTime: 'To read at any time',
  sheetDirectory: 'Where to go',
  /** The label of the place where a reader notes the page to come back to. */
  sheetReturn: 'Way back',
  sheetReturnHelp: 'While this is empty, you cannot take a choice that depends on it.',

  sheetSentence: '{clause}.',
  sheetIf: 'if {condition}:',
  sheetElseIf: 'otherwise, if {condition}:',
  sheetElse: 'otherwise:',
  /** Puts `ifAnswer` or `puzzleIfSolved` before a choice. */
  sheetLead: '{words}:',
  sheetStop: 'Read no further.',

  // What the reader does. `{amount}` is a numeral in the first two, and a phrase in the next two.
  sheetGain: 'gain {amount} {name}',
  sheetLose: 'lose {amount} {name}',
  sheetAdd: 'add {amount} to your {name}',
  sheetSubtract: 'subtract {amount} from your {name}',
  sheetSet: 'set your {name} to {value}',
  sheetTick: 'tick {name}',
  sheetUntick: 'erase the tick beside {name}',
  sheetTally: 'add a tick to {name}',
  sheetGive: 'add {item} to your {name}',
  sheetTake: 'remove {item} from your {name}',
  sheetEmpty: 'remove everything from your {name}',
  sheetWrite: 'write it on your sheet, as your {name}',
  sheetSwap: 'see where your {name} leads, then set it to {value}',
  sheetGoTo: 'go where your {name} says',
  sheetPick: 'Pick a number from {low} to {high} at random.',
  sheetPickOne: 'Pick one of these at random: {values}.',
  sheetCall: 'Call the result {letter}.',

  // Conditions. `{a}` and `{b}` are values, but in the last three, where they are conditions.
  sheetTicked: '{name} is ticked',
  sheetNotTicked: '{name} is not ticked',
  sheetHas: 'you have {item} in your {name}',
  sheetLacks: 'you do not have {item} in your {name}',
  sheetIs: '{a} is {b}',
  sheetIsNot: '{a} is not {b}',
  sheetLess: '{a} is less than {b}',
  sheetMore: '{a} is more than {b}',
  sheetAtMost: '{a} is no more than {b}',
  sheetAtLeast: '{a} is at least {b}',
  /** `{b}` is a numeral. */
  sheetOrMore: '{a} is {b} or more',
  sheetAnd: '{a} and {b}',
  sheetOr: '{a} or {b}',
  sheetAlike: '{a} and {b} are both true or both false',

  // Values.
  sheetValue: 'your {name}',
  sheetBox: 'box {number}',
  sheetTicks: 'the number of ticks in {name}',
  sheetCount: 'the number of things in your {name}',
  sheetTotal: 'the total',
  sheetResult: 'the result',
  sheetPlus: '{a} plus {b}',
  sheetMinus: '{a} minus {b}',
  sheetTimes: '{a} times {b}',
  sheetDivided: '{a} divided by {b} (rounded down)',
  sheetRemainder: 'the remainder of {a} divided by {b}',
  sheetMin: 'the lowest of {values}',
  sheetMax: 'the highest of {values}',
};
