// Runs on a thread of its own, with its own copy of the story, so that the analysis holds up no request.
import os from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { type Facts, isProof, isReached } from '../analysis/facts.js';
import { explain } from '../diagnostics/fault.js';
import type { Finding, RouteStep } from '../diagnostics/finding.js';
import type { Value } from '../runtime/expression.js';
import { EditedFolder, type OpenTexts, type StoryAddress } from './edited-folder.js';

export interface KnownValues {
  readonly values: readonly Value[];
  readonly isOnPage: boolean;
  /** There are no others. */
  readonly complete: boolean;
}

/** What the thread can be asked. The last two are about the story that was last checked. */
export interface Questions {
  check(texts: OpenTexts): Promise<readonly Finding[]>;
  /** Its values on arrival at the page or, where those are not known, in the whole story. */
  valuesOf(variable: string, page?: string): KnownValues | undefined;
  /** Null if it is proved that there is none. */
  routeTo(page: string): readonly RouteStep[] | null | undefined;
}

export type Question = { [Name in keyof Questions]: [Name, ...Parameters<Questions[Name]>] }[keyof Questions];

export interface Answer {
  readonly value?: unknown;
  readonly fault?: string;
}

function valuesOf(facts: Facts, variable: string, id = ''): KnownValues | undefined {
  const [slot, page] = [facts.story.slots.get(variable), facts.story.pageById.get(id)];
  if (slot === undefined) return undefined;
  const values = page && isReached(facts, page) ? facts.valuesOn(page, slot) : undefined;
  return values?.length
    ? { values, isOnPage: true, complete: isProof(facts) }
    : { ...facts.values()[slot], isOnPage: false };
}

function routeTo(facts: Facts, id: string): RouteStep[] | null | undefined {
  const page = facts.story.pageById.get(id);
  if (page?.role !== 'page') return undefined;
  return isReached(facts, page) ? facts.routeTo(page) : isProof(facts) ? null : undefined;
}

export function answerQuestions(): void {
  // Typing comes first on a busy machine. Only Linux gives a thread a priority of its own.
  if (process.platform === 'linux')
    os.setPriority(Math.max(os.getPriority(), os.constants.priority.PRIORITY_BELOW_NORMAL));
  const folder = new EditedFolder(workerData as StoryAddress);
  let facts: Facts | undefined;

  async function answer(question: Question): Promise<unknown> {
    if (question[0] === 'valuesOf') return facts && valuesOf(facts, question[1], question[2]);
    if (question[0] === 'routeTo') return facts && routeTo(facts, question[1]);
    facts = undefined;
    const { project } = folder;
    const checked = project.analyse(project.explore(await folder.readWith(question[1], true)));
    facts = checked.facts;
    return checked.report().findings;
  }

  parentPort?.on('message', (question: Question) => {
    void answer(question)
      .then(
        (value): Answer => ({ value }),
        (error: unknown): Answer => ({ fault: explain(error) }),
      )
      .then((reply) => parentPort?.postMessage(reply));
  });
}
