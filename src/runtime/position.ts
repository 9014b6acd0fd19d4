import type { Value } from './expression.js';
import { runPage, type Scene, takeChoice } from './run.js';
import type { Page, Story } from '../story/story.js';
import { Values } from './values.js';

/** Where a reader stands. It never changes, so a list of them is a history. */
export interface Position {
  readonly page: Page;
  /** On arrival, by slot. */
  readonly values: readonly Value[];
  /** The number of the choice that led here. */
  readonly choice?: number;
}

export const startOf = (story: Story): Position => ({ page: story.start, values: new Values(story).current });

export const sceneAt = (story: Story, { page, values }: Position): Scene =>
  runPage(story, page, new Values(story, values));

/** Where the choice of this number leads, if it is open. */
export function advance(story: Story, from: Position, choice: number): Position | undefined {
  const values = new Values(story, from.values);
  const scene = runPage(story, from.page, values);
  const offer = scene.offers[choice - 1];
  return offer?.open ? { page: takeChoice(story, scene, offer, values), values: values.current, choice } : undefined;
}
