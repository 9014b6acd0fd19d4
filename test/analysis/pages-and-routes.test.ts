import { beforeEach, expect, test } from 'vitest';
import { pageDepths } from '../../src/analysis/depths.js';
import { pointsOfNoReturn } from '../../src/analysis/no-return.js';
import { pageKinds } from '../../src/analysis/page-kinds.js';
import { pageLinks } from '../../src/analysis/page-links.js';
import { readingTime } from '../../src/analysis/reading-time.js';
import { Replay } from '../../src/analysis/replay.js';
import { CELLAR } from '../outputs/report/stories.js';
import { examine, numbered } from '../support/stories.js';

let graph, report;
beforeEach(async () => void ({ graph, report } = (await examine(CELLAR, { draft: true })).publication));

const byPage = (values) => Object.fromEntries(graph.story.pages.map(({ id }, i) => [id, values[i]]));

test('each page has a kind and a depth', () => {
  const depths = pageDepths(graph);
  expect(byPage(pageKinds(graph).map((kind, i) => `${kind} ${depths[i]}`))).toEqual({
    hall: 'page 0',
    pantry: 'page 1',
    cellar: 'win 3',
    stairs: 'hopeless 1',
    fall: 'lose 1',
    maze: 'trap 1',
    attic: 'unreachable -1',
    status: 'snippet -1',
    garden: 'unfinished 2',
  });
});

test('links between pages are merged, and marked', () => {
  const { first, edges, kinds } = pageLinks(graph, report.walkthrough);
  const { pages } = graph.story;
  const links = pages.flatMap(({ id }, i) =>
    [...edges.subarray(first[i], first[i + 1])].map((to, k) => `${id} ${pages[to].id} ${kinds[first[i] + k]}`),
  );
  expect(links.sort()).toEqual([
    'attic hall closed',
    'hall attic closed',
    'hall cellar route',
    'hall fall open',
    'hall maze trap',
    'hall pantry route',
    'hall stairs open',
    'maze maze open',
    'pantry garden open',
    'pantry hall route',
    'stairs fall open',
  ]);
});

test('points of no return put the unnoticed first, and pass no judgement on an unwritten page', () => {
  const { kept, lingering, sudden } = pointsOfNoReturn(graph);
  expect(kept.map(({ number, next }) => `${number} ${graph.pageAt(next).id}`)).toEqual([
    '3 stairs',
    '5 maze',
    '4 fall',
  ]);
  expect([lingering, sudden]).toEqual([2, 1]);
});

test('all points of no return are counted, though only some are kept', async () => {
  const { publication } = await examine(numbered(`${'3:Lose\n'.repeat(1200)}2:Win\n#\n`, 'WIN\n#\n', 'LOSE\n#\n'));
  const { kept, sudden } = pointsOfNoReturn(publication.graph);
  expect([kept.length, sudden]).toEqual([500, 1200]);
});

test('a route is replayed past locked choices, also where it is not the shortest', () => {
  const replay = new Replay(graph);
  const route = [{ page: 'hall', choice: 3 }, { page: 'stairs', choice: 1 }, { page: 'fall' }];
  expect(replay.statesOn(route).map((state) => graph.pageAt(state).id)).toEqual(['hall', 'stairs', 'fall']);
  expect([1, 2].map((number) => replay.labelAt(0, number))).toEqual(['Go down', 'Search the pantry']);
});

test('reading time counts what is shown, each time it is shown', async () => {
  const states = new Replay(graph).statesOn(report.walkthrough);
  expect(readingTime(graph, states)).toEqual({ words: 16 + 7 + 14 + 1, minutes: 1 });
  const long = await examine(numbered(`2:On\n3:Off\n#\n${'word '.repeat(700)}`, 'WIN\n#\n', 'LOSE\n#\n'));
  expect(readingTime(long.publication.graph, [0, 1])).toEqual({ words: 702, minutes: 3 });
});
