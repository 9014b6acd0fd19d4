import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { build } from '../../src/index.js';
import { scratch, write } from '../support/files.js';
import { countKinds, playAll, stories } from '../support/naive.js';
import { pageAfter, readPage } from '../support/pages.js';

/** Takes every choice in every state, in the interpreter and in the site side by side. */
function expectSameStory(states, site) {
  const [pages, seen] = [new Map(), new Set()];
  const pairs = [[states[0], pageAfter(site).file]];
  for (const [state, file] of pairs) {
    const key = `${states.indexOf(state)} ${file}`;
    if (seen.has(key)) continue;
    seen.add(key);
    const page = pages.get(file) ?? pages.set(file, readPage(file)).get(file);
    const shown = [
      page.id,
      page.ending,
      page.text.match(/W\d+(?:[ab]|=[^.]*)?/g) ?? [],
      page.choices.map((each) => Boolean(each.file)),
    ];
    expect(shown).toEqual([state.page, state.ending, state.words, state.choices.map(({ open }) => open)]);
    state.choices.forEach(({ next }, i) => next && pairs.push([next, page.choices[i].file]));
  }
  return pages.size;
}

/** Lets a crowd of random readers walk on until next to none of those who can stop are still walking. */
function oddsByWalking(states, free) {
  const odds = { win: 0, lose: 0, neutral: 0, never: 0 };
  for (let crowd = new Map([[states[0], 1]]); [...crowd.values()].reduce((a, b) => a + b, 0) > 1e-11;) {
    const next = new Map();
    for (const [state, share] of crowd) {
      const ways = free.has(state) ? state.choices.filter(({ open }) => open) : [];
      if (!ways.length) odds[state.ending ?? 'never'] += share;
      for (const way of ways) next.set(way.next, (next.get(way.next) ?? 0) + share / ways.length);
    }
    crowd = next;
  }
  return odds;
}

function expectSameAnalysis(states, report) {
  const stops = states.filter(({ choices }) => !choices.some(({ open }) => open));
  const free = new Set(stops);
  for (const state of free)
    for (const other of states) if (other.choices.some(({ next }) => next === state)) free.add(other);
  const found = (code) => report.findings.filter((each) => each.code === code);
  const win = states.find(({ ending }) => ending === 'win');

  expect(report.walkthrough).toEqual(win ? [...win.route, { page: win.page }] : null);
  expect(report.unreachable).toEqual(
    ['p0', 'p1', 'p2', 'p3', 'p4'].filter((id) => !states.some(({ page }) => page === id)),
  );
  expect(new Set(found('dead-end').map(({ page }) => page))).toEqual(
    new Set(stops.filter(({ ending }) => !ending).map(({ page }) => page)),
  );
  const traps = [...free].flatMap(({ choices }) =>
    choices.filter(({ next }) => next && !free.has(next)).map(({ each }) => each.word),
  );
  if (free.has(states[0]))
    expect(
      found('trap')
        .map(({ excerpt }) => /W\d+/.exec(excerpt)[0])
        .sort(),
    ).toEqual([...new Set(traps)].sort());
  else expect(found('trap')).toHaveLength(1);
  for (const [kind, odds] of Object.entries(oddsByWalking(states, free)))
    expect(report.odds[kind]).toBeCloseTo(odds, 9);
}

test.each(['on', 'off'])('the site and the report agree with a naive interpreter, fast path %s', async (fastPath) => {
  vi.stubEnv('TURNTO_FAST_PATH', fastPath);
  const [story, out] = [scratch('story'), scratch('site')];
  let merged = 0;
  await fc.assert(
    fc.asyncProperty(stories, async (drawn) => {
      const states = playAll(drawn, 400);
      fc.pre(states !== null && states.length > 5);
      const report = await build(write(story, { 'story.md': drawn.markdown }), { out, draft: true, report: false });
      expect(report.findings.filter(({ severity }) => severity === 'error')).toEqual([]);
      expect([expectSameStory(states, out), report.variants]).toEqual([countKinds(states), countKinds(states)]);
      expectSameAnalysis(states, report);
      merged += Number(report.variants < report.states && report.states < states.length);
    }),
    { seed: Number(process.env.SEED ?? 1) + fastPath.length, numRuns: Number(process.env.RUNS ?? 100) },
  );
  vi.unstubAllEnvs();
  expect(merged).toBeGreaterThan(5);
});
