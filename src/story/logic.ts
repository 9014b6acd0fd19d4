import type { Body } from './body.js';
import type { Page, Story } from './story.js';

const keys = new WeakMap<Body, string>();

function keyOf(body: Body): string {
  const key =
    keys.get(body) ?? JSON.stringify(body.steps, (name, value: unknown) => (/^(at|label)$/.test(name) ? 0 : value));
  keys.set(body, key);
  return key;
}

const samePage = (a: Page, b: Page): boolean =>
  a.id === b.id &&
  a.visited === b.visited &&
  a.role === b.role &&
  (a.body === b.body || keyOf(a.body) === keyOf(b.body));

const outline = ({ start, footer, variables, pages }: Story): string =>
  JSON.stringify([
    start.id,
    footer?.id,
    pages.length,
    variables.map((each) => [each.name, each.start, each.min, each.max]),
  ]);

/** Whether two stories differ only in wording, so that they have the same states. */
export function sameLogic(a: Story, b: Story): boolean {
  return outline(a) === outline(b) && a.pages.every((page, i) => samePage(page, b.pages[i]));
}
