import { type Facts, type Meeting, PAGE_KINDS, type PageKind, pointsOfNoReturn } from '../../analysis/facts.js';
import { membersOf } from '../../graph/graph.js';
import { once } from '../../once.js';
import type { Value } from '../../runtime/expression.js';
import { BACK } from '../../runtime/program.js';
import { takeChoice } from '../../runtime/run.js';
import { Values } from '../../runtime/values.js';
import { resultsOf } from '../../story/position.js';
import { cueKey, type Page, pageOf } from '../../story/story.js';
import { isLive } from '../liveness.js';
import { mayRepeat, repeatsOn } from '../repeats.js';
import { addValuesOf, valuesTaken } from '../values-taken.js';
import { adviceOn, chancesIn } from './chances.js';
import { crossings } from './crossings.js';
import type { Expansion } from './expand.js';
import { isRoll, scenesAt } from './exploration.js';
import { endingsIn } from './paging.js';
import type { StoryGraph } from './story-graph.js';

type Graph = StoryGraph<Expansion>;

const meeting = (graph: Graph, state: number): Meeting => ({
  page: graph.pageAt(state),
  route: () => graph.routeTo(state),
});

function reachIn({ story, states }: Graph): Pick<Facts, 'reached' | 'depths'> {
  const { size, parent, page } = states;
  const ofState = new Int32Array(size);
  const depths = new Int32Array(story.pages.length).fill(-1);
  const reached: Page[] = [];
  for (let state = 0; state < size; state++) {
    if (parent[state] >= 0) ofState[state] = ofState[parent[state]] + 1;
    if (depths[page[state]] >= 0 || isRoll(states, state)) continue;
    depths[page[state]] = ofState[state];
    reached.push(story.pages[page[state]]);
  }
  return { reached, depths };
}

function kindsIn({ story, states }: Graph): PageKind[] {
  const { first, page, ending, endingKinds, start } = states;
  const { free, canWin } = states.fates();
  const kinds = story.pages.map(({ role }): PageKind => (role === 'snippet' ? 'snippet' : 'unreachable'));
  const kindAt = (state: number): PageKind => {
    if (first[state] === first[state + 1]) return endingKinds[ending[state]]?.kind ?? 'unfinished';
    if (!free[state]) return 'trap';
    return canWin[start] && !canWin[state] ? 'hopeless' : 'page';
  };
  for (const state of states.scenesByPage.items) {
    const kind = kindAt(state);
    if (PAGE_KINDS.indexOf(kind) < PAGE_KINDS.indexOf(kinds[page[state]])) kinds[page[state]] = kind;
  }
  return kinds;
}

function deadEndsIn(graph: Graph): Meeting[] {
  const { first, ending, page, scenesByPage } = graph.states;
  const stuck = scenesByPage.items.filter((state) => !ending[state] && first[state] === first[state + 1]);
  return [...stuck.filter((state, i) => !i || page[state] !== page[stuck[i - 1]])].map((state) =>
    meeting(graph, state),
  );
}

function brokenIn(graph: Graph): Facts['broken'] {
  const found = new Map<string, Facts['broken'][number]>();
  for (const state of graph.states.broken.toSorted((a, b) => a - b)) {
    for (const expectation of graph.sceneAt(state).broken ?? []) {
      const key = cueKey(expectation);
      if (!found.has(key)) found.set(key, { ...meeting(graph, state), expectation });
    }
  }
  return [...found.values()];
}

function repeatsIn(graph: Graph): ReturnType<Facts['repeats']> {
  const { story, states, values } = graph;
  const { size, first, edges, page, liveness } = states;
  if (!story.slots.has(BACK)) return [];
  const mayRepeatOn = story.pages.map((each) => mayRepeat(liveness, each));
  const isBorrowed = story.pages.some(({ returns, role }) => returns && role === 'snippet') || story.footer?.returns;
  const found = new Map<string, ReturnType<Facts['repeats']>[number]>();
  const returned = new Values(story);
  for (let state = 0; state < size; state++) {
    const { returns, body } = graph.pageAt(state);
    if (isRoll(states, state) || !(returns || body.includes.length || isBorrowed)) continue;
    if (!edges.subarray(first[state], first[state + 1]).some((next) => mayRepeatOn[page[next]])) continue;
    const scene = graph.sceneAt(state);
    const afterPage = values.changed.length;
    for (const [i, linked] of graph.nextStates(state, scene).entries()) {
      if (linked < 0 || scene.offers[i].choice.via !== BACK) continue;
      values.everyWay(true, () => {
        values.rollBack(afterPage);
        const target = pageOf(story, takeChoice(story, scene, scene.offers[i], values) as string);
        const rolls = resultsOf(values.rolls);
        const route = (): ReturnType<Meeting['route']> => graph.routeBy(state, i + 1, rolls);
        returned.rollBack();
        for (const slot of values.changed) returned.set(slot, values.current[slot]);
        for (const repeat of repeatsOn(story, liveness, target, returned))
          if (!found.has(cueKey(repeat))) found.set(cueKey(repeat), { ...repeat, page: target, route });
      });
    }
  }
  return [...found.values()];
}

function valuesOn({ states, values }: Graph, { index }: Page, slot: number): Value[] | undefined {
  const { arrivals, ofArrival } = states.numbering;
  if (!isLive(states.liveness.onArrival[index], slot)) return undefined;
  const seen = new Set<Value>();
  for (let arrival = 0; arrival < ofArrival.length; arrival++)
    if (arrivals.pageOf(arrival) === index) seen.add(arrivals.restore(arrival, values).current[slot]);
  return [...seen].sort((a, b) => (a < b ? -1 : 1));
}

export function exhaustiveFacts(graph: Graph): Facts {
  const { story, states } = graph;
  const { start, first, edges, page, ending, endingKinds, scenesByPage, ran, opened } = states;
  const { free, canWin } = states.fates();
  const win = ending.findIndex((each) => endingKinds[each]?.kind === 'win');
  const trapped = Array.from(scenesAt(states, start)).find((state) => !free[state]);
  return {
    story,
    method: 'exhaustive',
    states: states.scenes,
    ...reachIn(graph),
    routeTo: ({ index }) => graph.routeTo(scenesByPage.items[scenesByPage.first[index]]),
    alwaysEnds: ({ index }) => membersOf(scenesByPage, index).every((state) => ending[state]),
    ran,
    opened,
    endings: endingsIn(graph).map((each, i) => ({ ...each, ...meeting(graph, states.endings[i].states[0]) })),
    win: win < 0 ? undefined : () => graph.routeTo(win),
    deadEnds: deadEndsIn(graph),
    trappedStart: trapped === undefined ? undefined : { route: () => graph.routeTo(trapped), always: !free[start] },
    traps: () => crossings(graph, free),
    broken: brokenIn(graph),
    repeats: () => repeatsIn(graph),
    kinds: () => kindsIn(graph),
    eachLink({ index }, visit): void {
      for (let i = scenesByPage.first[index]; i < scenesByPage.first[index + 1]; i++) {
        const state = scenesByPage.items[i];
        for (let edge = first[state]; edge < first[state + 1]; edge++) {
          const linked = edges[edge];
          if (!isRoll(states, linked)) visit(page[linked], free[state] > free[linked]);
          else for (const next of scenesAt(states, linked)) visit(page[next], free[state] > free[next]);
        }
      }
    },
    noReturn: () => pointsOfNoReturn(crossings(graph, canWin)),
    chances: once(() => chancesIn(graph)),
    adviceOn: (route) => adviceOn(graph, route),
    valuesOn: (each, slot) => valuesOn(graph, each, slot),
    values: once(() => valuesTaken(story, addValuesOf(states.numbering.arrivals, states.numbering.ofArrival.length))),
  };
}
