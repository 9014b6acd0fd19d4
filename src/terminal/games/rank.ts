import fs from 'node:fs';
import { count, grouped, visible } from '../../diagnostics/wording.js';
import { Random } from '../../runtime/random.js';
import type { Score } from '../../ranking/elo.js';
import { bestFirst, type Item } from '../../ranking/items.js';
import { type Answer, drawPair } from '../../ranking/matches.js';
import { type Candidate, lacking } from '../../ranking/candidates.js';
import { Ballot } from './ballot.js';
import { withFinally } from './finally.js';
import { checkWritable, readRanking, rewriteRanking } from './ranking-file.js';
import { BadFile, type Talk } from './talk.js';

const SCORES = new Map<string, Score>([
  ['f', 1],
  ['s', 0],
  ['d', 0.5],
]);
const LEADERS = 10;

export interface RankOptions {
  readonly seed: number;
  readonly k: number;
  readonly matches?: number;
  /** A story's endings or a shelf's stories, to add if the file lacks them. */
  readonly candidates?: readonly Candidate[];
}

function enough(file: string, items: Item[]): Item[] {
  if (items.length > 1) return items;
  throw new BadFile(
    `A match needs two items, and there ${items.length ? 'is only one' : 'are none'} for ${file}. Add more.`,
  );
}

function open(talk: Talk, file: string, candidates?: readonly Candidate[]): Item[] {
  const read = (): Item[] => (candidates && !fs.existsSync(file) ? [] : readRanking(file));
  const items = read();
  const added = lacking(candidates ?? [], items);
  if (added.length === 0) return enough(file, items);
  enough(file, [...items, ...added]);
  const all = rewriteRanking(file, () => {
    const fresh = read();
    return [...fresh, ...lacking(candidates ?? [], fresh)];
  });
  talk.say(visible(`Added ${count(added.length, 'item')} to ${file}.`));
  return all;
}

function askHowMany(talk: Talk): Promise<number | undefined> {
  return talk.insist('How many matches?', (answer) =>
    /^\d+$/.test(answer) && Number(answer) > 0 ? Number(answer) : 'Give a whole number, 1 or more.',
  );
}

function askWinner(talk: Talk, [first, second]: [Item, Item]): Promise<Score | undefined> {
  talk.say(visible(`First: ${first.description}`), visible(`Second: ${second.description}`));
  return talk.insist<Score>(
    'Which is better? F for the first, S for the second, D for a draw:',
    (answer) => SCORES.get(answer.toLowerCase()) ?? 'Answer with one letter: F, S or D.',
  );
}

function describe({ first, second, score }: Answer): string {
  return `  ${first.description} ${score === 0.5 ? 'drew with' : score ? 'beat' : 'lost to'} ${second.description}`;
}

function finish(talk: Talk, file: string, ballot: Ballot): void {
  try {
    ballot.save();
  } catch (error) {
    talk.warn([`These answers could not be saved to ${file}:`, ...ballot.unsaved.map(describe)].join('\n'));
    throw error;
  }
  if (!ballot.standings) return talk.say('', 'No match was answered, so no rank has changed.');
  const leaders = bestFirst(ballot.standings).slice(0, LEADERS);
  const width = String(leaders[0]?.rank).length;
  talk.say(
    '',
    'In the lead:',
    ...leaders.map(({ rank, description }) => visible(`  ${String(rank).padStart(width)}  ${description}`)),
    visible(`Saved ${count(ballot.saved, 'match', 'matches')} to ${file}, sorted from lowest rank to highest.`),
  );
}

export async function rank(talk: Talk, file: string, { seed, k, matches, candidates }: RankOptions): Promise<void> {
  const items = open(talk, file, candidates);
  checkWritable(file);
  const random = new Random(seed);
  const ballot = new Ballot(file, k);

  async function askAll(): Promise<void> {
    const total = matches ?? (await askHowMany(talk)) ?? 0;
    for (let match = 1; match <= total; match++) {
      if (ballot.trouble) talk.warn(`Your answers are not saved yet. ${ballot.trouble}`);
      talk.say('', `Match ${grouped(match)} of ${grouped(total)}`);
      const pair = drawPair(items, random);
      const score = await askWinner(talk, pair);
      if (score === undefined) return;
      ballot.add({ first: pair[0], second: pair[1], score });
    }
    // A person can free the disk or mend the file, and lose nothing.
    while (talk.live) {
      ballot.trySaving();
      if (!ballot.trouble) return;
      talk.warn(ballot.trouble);
      if ((await talk.ask('Your answers are not saved yet. Put that right, and press Enter:')) === undefined) return;
    }
  }

  await withFinally(askAll, () => finish(talk, file, ballot));
}
