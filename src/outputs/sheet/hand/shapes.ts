// What the hand-played text needs to know of a run of parts before it writes them.
import { flatMap } from '../../../quick.js';
import { type Expression, namesIn } from '../../../runtime/expression.js';
import { type Choice, type Element, isBlank, isEffect, type Part } from '../../../story/parts.js';
import { pageOf, type Story } from '../../../story/story.js';
import { RUNS_ON } from '../../../story/words.js';

const ENDS_SENTENCE = /[.!?…:。！？؟][\s"'”’“»«)」』]*$/;

export function childrenOf(part: Part): readonly Part[] {
  if (typeof part === 'string') return [];
  if (part.kind === 'if') return flatMap(part.branches, ({ content }) => content);
  return part.kind === 'element' && !part.fixed ? part.children : [];
}

export const hasRole = (part: Part | undefined, ...roles: Element['role'][]): part is Element =>
  typeof part === 'object' && part.kind === 'element' && roles.includes(part.role);

/** Whether it tells the reader to change the sheet, or to stop. */
export const isInstruction = (part: Part): boolean => typeof part === 'object' && /^(set|goto|end)$/.test(part.kind);

export function isBlock(part: Part): boolean {
  if (typeof part === 'string') return false;
  if (part.kind === 'element') return !RUNS_ON.has(part.role) && !hasRole(part, 'break', 'footnote', 'sound', 'video');
  return part.kind === 'if' ? childrenOf(part).some(isBlock) : /^(include|puzzle|verbatim)$/.test(part.kind);
}

/** The first choice that these parts of an item hold. A list within them has choices of its own. */
export function choiceIn(parts: readonly Part[]): Choice | undefined {
  for (const part of parts) {
    if (typeof part === 'string') continue;
    const choice = part.kind === 'choice' ? part : choiceIn(childrenOf(part));
    if (choice) return choice;
  }
  return undefined;
}

/** The effects that these parts of an item have under no condition that shows anything. */
export const effectsIn = (parts: readonly Part[]): Part[] =>
  flatMap(parts, (part) =>
    isEffect(part) ? part : hasRole(part, 'paragraph', 'group') ? effectsIn(part.children) : [],
  );

/** Whether any of the parts, or of what they hold and include, passes the test. */
export function holds(story: Story, parts: readonly Part[], test: (part: Exclude<Part, string>) => boolean): boolean {
  return parts.some((part) => {
    if (typeof part === 'string') return false;
    const within = part.kind === 'include' ? pageOf(story, part.target).body.content : childrenOf(part);
    return test(part) || holds(story, within, test);
  });
}

/** Whether every reader comes to an ending or a `{goto}` in these parts. `ignored` is the target of one that does not count. */
export function alwaysStops(story: Story, parts: readonly Part[], ignored?: string): boolean {
  const stops = (within: readonly Part[]): boolean => alwaysStops(story, within, ignored);
  return parts.some((part) => {
    if (typeof part === 'string') return false;
    if (part.kind === 'include') return stops(pageOf(story, part.target).body.content);
    if (part.kind === 'element') return !part.fixed && stops(childrenOf(part));
    if (part.kind === 'if') return !part.branches.at(-1)?.test && part.branches.every(({ content }) => stops(content));
    return part.kind === 'end' || (part.kind === 'goto' && part.target !== ignored);
  });
}

/** Whether the part itself tests or prints one of these names. */
export function readsAny(story: Story, part: Exclude<Part, string>, names: readonly (string | undefined)[]): boolean {
  const has = (value?: Expression): boolean => !!value && namesIn(value).some((name) => names.includes(name));
  if (part.kind === 'choice')
    return has(part.needs) || holds(story, [part.label], (each) => readsAny(story, each, names));
  if (part.kind === 'if') return part.branches.some(({ test }) => has(test));
  return part.kind === 'set'
    ? part.assignments.some(({ value }) => has(value))
    : part.kind === 'print' && has(part.value);
}

export const offers = (story: Story, parts: readonly Part[]): boolean =>
  holds(story, parts, ({ kind }) => kind === 'choice');

/** Whether it only offers choices, perhaps under conditions. */
export function onlyOffers(part: Part): boolean {
  if (typeof part === 'string') return isBlank(part);
  return part.kind === 'if' ? childrenOf(part).every(onlyOffers) : hasRole(part, 'menu');
}

/** `coin{if gold != 1}s{end}` is "coin(s)". `before` is what the part follows. */
export function asWordEnding(part: Part, before: string): string | undefined {
  if (typeof part === 'string' || part.kind !== 'if' || !/[a-z]/i.test(before.slice(-1))) return undefined;
  const endings = childrenOf(part);
  const areEndings =
    endings.length > 0 && endings.every((each) => typeof each === 'string' && /^[a-z]{1,3}$/.test(each));
  return areEndings ? `(${(endings as string[]).join('/')})` : undefined;
}

/** Whether it does more than show something. */
export const acts = (story: Story, part: Part): boolean =>
  holds(story, [part], (each) => /^(choice|goto|set|end|puzzle)$/.test(each.kind) || hasRole(each, 'ask'));

/** Whether what follows these words starts a sentence. `before` says whether they themselves do. */
function endsSentence(parts: readonly Part[], before: boolean): boolean {
  return parts.reduce((isWhole: boolean, part) => {
    if (typeof part === 'string') return isBlank(part) ? isWhole : ENDS_SENTENCE.test(part);
    if (part.kind === 'if') return part.branches.every(({ content }) => endsSentence(content, isWhole));
    if (part.kind === 'element') return part.role === 'footnote' ? isWhole : endsSentence(part.children, isWhole);
    if (part.kind === 'choice') return endsSentence([part.label], isWhole);
    return part.kind === 'end' || part.kind === 'goto' || (part.kind !== 'print' && isWhole);
  }, before);
}

/** Cuts a paragraph at each condition that holds whole sentences, since those read best on lines of their own. */
export function cutAtConditions(paragraph: Element): Part[] {
  const { kind, role, children, fixed, at } = paragraph;
  const around = (words: readonly Part[]): Element => ({ kind, role, children: words, fixed, at });
  const isAlone = children.filter((child) => !isBlank(child)).length === 1;
  const blocks: Part[] = [];
  let from = 0;
  let isWhole = true;
  children.forEach((child, i) => {
    const startsSentence = isWhole;
    isWhole = endsSentence([child], isWhole);
    if (typeof child === 'string' || child.kind !== 'if' || isEffect(child)) return;
    if (!isAlone && !(startsSentence && isWhole)) return;
    const branches = child.branches.map(({ test, content, at }) => ({ test, content: [around(content)], at }));
    blocks.push(around(children.slice(from, i)), { kind: 'if', branches });
    from = i + 1;
  });
  return from ? [...blocks, around(children.slice(from))] : [];
}
