// The engine's whole face: a story goes in, and its paging and its facts come out. Nothing else knows of states.
import type { Facts } from '../analysis/facts.js';
import type { Method } from '../analysis/report.js';
import type { Finding } from '../diagnostics/finding.js';
import { grouped } from '../diagnostics/wording.js';
import { LIMITS } from '../story/limits.js';
import { sameLogic } from '../story/logic.js';
import { type Paging, sheetPaging } from '../story/paging.js';
import type { Story } from '../story/story.js';
import { expand, type Expansion } from './exhaustive/expand.js';
import { exhaustiveFacts } from './exhaustive/facts.js';
import { StatePaging } from './exhaustive/paging.js';
import { StoryGraph } from './exhaustive/story-graph.js';

export interface EngineOptions {
  readonly maxStates?: number;
  readonly analysis?: Method;
}

/** With errors, either of the first two may be absent. */
export interface Explored {
  readonly paging?: Paging;
  readonly facts?: () => Facts;
  readonly findings: readonly Finding[];
}

/** Explores one story, save after save. An edit to prose keeps the states of the save before. */
export class Engine {
  private last?: { story: Story; expansion: Expansion };

  constructor(
    private readonly options: EngineOptions,
    private readonly progress?: (status: string) => void,
  ) {}

  explore(story: Story): Explored {
    const { maxStates = LIMITS.states } = this.options;
    const onProgress = (states: number): void => this.progress?.(`Exploring: ${grouped(states)} states`);
    const expansion =
      this.last && sameLogic(this.last.story, story) ? this.last.expansion : expand(story, { maxStates, onProgress });
    if ('findings' in expansion) return expansion;
    this.last = { story, expansion };
    const graph = new StoryGraph(story, expansion);
    const paging = story.settings.state === 'sheet' ? sheetPaging(story) : new StatePaging(graph);
    return { paging, facts: () => exhaustiveFacts(graph), findings: [] };
  }
}
