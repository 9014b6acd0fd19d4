import type { Graph } from '../../graph/graph.js';
import { IntList } from '../../graph/int-list.js';
import { SequenceTable } from '../../graph/sequence-table.js';
import type { Ending } from '../../story/parts.js';
import { runPage, type Scene, takeChoice } from '../../runtime/run.js';
import type { Story } from '../../story/story.js';
import { Values } from '../../runtime/values.js';
import type { Liveness } from '../liveness.js';
import { States } from './states.js';

/** What `Exploration.ending` holds is a position in this list. */
export const ENDINGS: readonly (Ending | undefined)[] = [undefined, 'win', 'lose', 'neutral'];

/**
 * Every state that a reader can reach, breadth first and lowest choice first, so that the first route found to a state
 * is its shortest. A state's edges are its open choices, in order. It holds only numbers, so it outlives edits to prose.
 */
export interface Exploration extends Graph {
  readonly states: States;
  readonly page: Int32Array;
  readonly ending: Int32Array;
  /** The state before this one on its shortest route, and the number of the choice taken there. */
  readonly parent: Int32Array;
  readonly parentChoice: Int32Array;
  /** Equal for states that show and offer the same. */
  readonly look: Int32Array;
  readonly looks: number;
  /** By piece: whether it is ever run and, for a choice, whether it is ever open. */
  readonly ran: Uint8Array;
  readonly opened: Uint8Array;
  /** Why the search did not finish, if it did not: it grew too big, or a number overflowed in this state. */
  readonly stopped?: 'states' | 'memory' | { readonly state: number; readonly scene: Scene };
}

export interface SearchOptions {
  readonly maxStates: number;
  /** Without it, nothing is forgotten. */
  readonly liveness?: Liveness;
  readonly values?: Values;
  readonly onProgress?: (states: number) => void;
}

/** The memory that each allowed state may take on average, for its values, its look and its choices. */
const BYTES_PER_STATE = 300;
/** Merging needs three more numbers for each edge. */
const BYTES_PER_EDGE = 8;

function writeLook(looks: SequenceTable, states: States, scene: Scene): void {
  looks.write(scene.page.index);
  looks.write(ENDINGS.indexOf(scene.ending));
  for (const shown of scene.ending ? [scene.shown] : [scene.shown, scene.shownInMenus]) {
    for (const each of shown) looks.write(typeof each === 'number' ? each * 3 : states.codeOf(each) * 3 + 1);
  }
  scene.offers.forEach(({ open }, i) => open || looks.write(i * 3 + 2));
}

export function explore(story: Story, options: SearchOptions): Exploration {
  const { liveness, maxStates, onProgress, values = new Values(story) } = options;
  const states = new States(story.variables.map(({ start }) => start));
  const looks = new SequenceTable();
  const [page, ending, parent, parentChoice, look, first, edges] = Array.from({ length: 7 }, () => new IntList());
  const ran = new Uint8Array(story.pieces);
  const opened = new Uint8Array(story.pieces);
  const hasVariables = story.variables.length > 0;
  const maxBytes = Math.max(maxStates, 1_000_000) * BYTES_PER_STATE;

  function arrive(index: number, from: number, choice: number): number {
    const state = states.add(index, values, liveness?.[index]);
    if (state === page.length) {
      page.push(index);
      parent.push(from);
      parentChoice.push(choice);
    }
    return state;
  }

  function play(state: number): Exploration['stopped'] {
    const scene = runPage(story, story.pages[page.items[state]], states.restore(state, values));
    if (scene.overflow) return { state, scene };
    for (const piece of scene.shown) if (typeof piece === 'number') ran[piece] = 1;
    for (const piece of scene.shownInMenus) if (typeof piece === 'number') ran[piece] = 1;
    ending.push(ENDINGS.indexOf(scene.ending));
    if (hasVariables) writeLook(looks, states, scene);
    look.push(hasVariables ? looks.finish() : state);
    const afterPage = values.changed.length;
    for (let i = 0; i < scene.offers.length; i++) {
      const offer = scene.offers[i];
      if (!offer.open) continue;
      opened[offer.owner.firstPiece + offer.choice.index] = 1;
      edges.push(arrive(takeChoice(story, scene, offer, values).index, state, i + 1));
      values.rollBack(afterPage);
    }
    first.push(edges.length);
    if (!hasVariables) return undefined;
    if (states.size > maxStates) return 'states';
    return states.byteLength + looks.byteLength + edges.length * BYTES_PER_EDGE > maxBytes ? 'memory' : undefined;
  }

  first.push(0);
  arrive(story.start.index, -1, 0);
  let stopped: Exploration['stopped'];
  for (let state = 0; state < states.size && !stopped; state++) {
    stopped = play(state);
    if (state % 4096 === 4095) onProgress?.(states.size);
  }
  return {
    size: states.size,
    first: first.view(),
    edges: edges.view(),
    states,
    page: page.view(),
    ending: ending.view(),
    parent: parent.view(),
    parentChoice: parentChoice.view(),
    look: look.view(),
    looks: hasVariables ? looks.size : states.size,
    ran,
    opened,
    stopped,
  };
}
