import { finding, type Finding } from '../diagnostics/finding.js';
import { MOST_ROUTES } from '../engine/exhaustive/routes.js';
import type { StoryGraph } from '../engine/exhaustive/story-graph.js';
import { eachStep, type Step } from '../story/body.js';
import { LIMITS } from '../story/limits.js';
import { nameOf } from '../story/names.js';
import type { Choice } from '../story/parts.js';
import { footerOf, type Page, pageOf, placeOn } from '../story/story.js';

/** Each page that a reachable page holds, itself or by including it, with the nearest state of such a page. */
function pagesInPlay(graph: StoryGraph): Map<Page, number> {
  const { story, expansion } = graph;
  const nearest = new Map<Page, number>();
  for (let state = 0; state < expansion.size; state++) {
    const page = graph.pageAt(state);
    const footer = expansion.ending[state] ? undefined : footerOf(story, page);
    if (nearest.has(page) && (!footer || nearest.has(footer))) continue;
    for (const stack = footer ? [footer, page] : [page]; stack.length;) {
      const held = stack.pop() as Page;
      if (nearest.has(held)) continue;
      nearest.set(held, state);
      for (const { target } of held.body.includes) stack.push(pageOf(story, target));
    }
  }
  return nearest;
}

interface DeadText {
  readonly at: number;
  readonly message: string;
}

const NEVER_TRUE =
  'The text of this branch is never shown: no way of playing leads into it. Check the conditions, and where their variables are set.';
const AFTER_ENDING =
  'The text here is never shown, because the story always ends before it. Move the ending below the text.';

/** Gives the outermost of what is dead, so that one wrong condition is one finding. */
function deadText(steps: readonly Step[], ran: Uint8Array, found: DeadText[] = []): DeadText[] {
  for (const step of steps) {
    if ((step.kind === 'print' || (step.kind === 'prose' && !step.blank)) && !ran[step.piece]) {
      found.push({ at: step.at, message: AFTER_ENDING });
      break;
    }
    if (step.kind === 'menu' || step.kind === 'item') deadText(step.steps, ran, found);
    if (step.kind !== 'if') continue;
    for (const branch of step.branches) {
      let hasProse = false;
      let entered = false;
      eachStep(branch.steps, (inner) => {
        if (inner.kind === 'prose') hasProse ||= !inner.blank;
        if (inner.kind === 'prose' || inner.kind === 'print') entered ||= ran[inner.piece] === 1;
        if (inner.kind === 'choice') entered ||= ran[inner.index] === 1;
        if (inner.kind === 'print') hasProse ||= !branch.steps.some(isChoiceLike);
      });
      if (entered) deadText(branch.steps, ran, found);
      else if (hasProse) found.push({ at: branch.at, message: NEVER_TRUE });
    }
  }
  return found;
}

/** A value printed beside a choice is part of its label, which dead-choice speaks for. */
const isChoiceLike = ({ kind }: Step): boolean => kind === 'choice' || kind === 'item';

function whyDead(choice: Choice, ran: boolean, alwaysEnds: boolean): string {
  if (alwaysEnds)
    return 'the page always ends the story, and an ending has no choices. Remove the link, or the ending.';
  if (!ran) return 'no way of playing shows it. Check its conditions, and where their variables are set.';
  if (choice.needs) return 'what it needs never holds here. Check the condition, and where its variables are set.';
  return 'whenever it is shown, the story ends on this page. Check the conditions.';
}

/** Choices that are never open and text that is never shown, on pages that can be reached. */
export function findDeadParts(graph: StoryGraph): Finding[] {
  const { story, expansion } = graph;
  const choices = story.pages.reduce((sum, { body }) => sum + body.choices.length, 0);
  if (!expansion.ran.includes(0) && expansion.opened.reduce((sum, each) => sum + each, 0) === choices) return [];
  const inPlay = pagesInPlay(graph);
  const found = { 'dead-choice': [] as Finding[], 'dead-text': [] as Finding[] };
  for (const page of story.pages) {
    const state = inPlay.get(page);
    if (state === undefined) continue;
    const report = (code: keyof typeof found, message: string, at: number): void => {
      if (found[code].length === LIMITS.findingsInFile) return;
      const route = found[code].length < MOST_ROUTES ? graph.routeTo(state) : undefined;
      found[code].push(finding(code, message, placeOn(page, at), { page: page.id, route }));
    };
    const ran = expansion.ran.subarray(page.firstPiece, page.firstPiece + page.body.pieces);
    let alwaysEnds: boolean | undefined;
    for (const choice of page.body.choices) {
      if (expansion.opened[page.firstPiece + choice.index]) continue;
      alwaysEnds ??= graph.isReachable(page) && graph.statesOf(page).every((each) => expansion.ending[each]);
      const why = whyDead(choice, ran[choice.index] === 1, alwaysEnds);
      report('dead-choice', `This choice to ${nameOf(pageOf(story, choice.target))} is never open: ${why}`, choice.at);
    }
    if (ran.includes(0)) for (const { message, at } of deadText(page.body.steps, ran)) report('dead-text', message, at);
  }
  return [...found['dead-choice'], ...found['dead-text']];
}
