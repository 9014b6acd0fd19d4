// A big sheet story's build.
import { folder, fresh, installed, sideBySide, time, timeTurnto } from './measure.js';
import { asHugo, book } from './stories.js';

const PAGES = 10_000;
const VARIABLES = 200;

/** Each page tests a flag, changes a score, and has a choice with a guard and an effect. */
export function asSheetStory(pages) {
  const half = VARIABLES / 2;
  const names = Array.from(
    { length: half },
    (_, i) => `  flag${i}: false\n  score${i}: { start: 5, min: 0, max: 9 }\n`,
  );
  function fileOf({ number, text, ending, choices }) {
    const [flag, score] = [`flag${number % half}`, `score${(number * 7) % half}`];
    const items = choices.map(({ label, target }, i) =>
      i === 1
        ? `- {needs ${score} >= 3} [${label}](#p${target}) {set ${flag} = true}\n`
        : `- [${label}](#p${target})\n`,
    );
    const logic = `{if ${flag}}You have been warned.{else}It costs you. {set ${score} -= 1}{end}`;
    return [`p${number}.md`, `## P${number}\n\n${text}\n\n${logic}\n\n${ending ? `{${ending}}\n` : items.join('')}`];
  }
  return { 'story.yaml': `state: sheet\nvars:\n${names.join('')}`, ...Object.fromEntries(pages.map(fileOf)) };
}

function building(pages) {
  const story = folder(asSheetStory(pages));
  return () => timeTurnto(['build', story, '--out', fresh(), '--no-report']);
}

/** `bar` is given what is measured, the figure and the most that it may be. */
export function sheetBars(bar) {
  const pages = book(PAGES);
  const hugo = installed(process.env.HUGO ?? 'hugo', 'version');
  const site = hugo && folder(asHugo(pages));
  const small = building(pages);
  const { turnto, Hugo } = sideBySide({
    turnto: small,
    Hugo: site && (() => time(hugo, ['--quiet', '--source', site, '--destination', fresh()])),
  });
  console.log(
    `A sheet story of 10,000 pages: turnto ${turnto.seconds.toFixed(2)} s${Hugo ? `; Hugo ${Hugo.seconds.toFixed(2)} s` : ''}`,
  );
  if (Hugo) bar("share of Hugo's time", turnto.seconds / Hugo.seconds, 1);
  bar('MB', turnto.megabytes, 400);
  const scaled = sideBySide({ small, big: building(book(PAGES * 10)) }, 3);
  bar('times the time for ten times the pages', scaled.big.seconds / scaled.small.seconds, 12);
}
