// What numbered and manifest stories share: pages of plain text, and the three rules for the whole story.
import { finding, type Finding } from '../diagnostics/finding.js';
import type { Place } from '../diagnostics/place.js';
import { type Body, makeBody } from '../story/body.js';
import { type Choice, element, type End, type Part, type SetPart } from '../story/parts.js';
import { placeOn, type WrittenPage } from '../story/story.js';

export interface TextPage extends WrittenPage {
  readonly end?: End;
  /** A line of it was not understood, and might have been a choice or an ending. */
  readonly broken?: boolean;
}

/** The text runs from `place` to the end of its file. */
export function textBody(place: Place, choices: readonly Choice[], end?: End, sets: readonly SetPart[] = []): Body {
  const text = place.source.text.slice(place.offset);
  const verbatim: Part = { kind: 'verbatim', text, place };
  const last = end ?? (choices.length ? element('menu', choices, choices[0].at) : undefined);
  const content = last && !sets.length ? [verbatim, last] : [verbatim, ...sets, ...(last ? [last] : [])];
  return makeBody(content, { choices, size: text.length });
}

/** Digits of any length as a page's id, so that a huge number never wraps round. */
export const idOf = (digits: string): string => (digits[0] === '0' ? digits.replace(/^0+(?=\d)/, '') : digits);

/** The pages are numbered in order, from 0 or 1. */
export function checkWholeStory(pages: readonly TextPage[], howToEnd: Record<'win' | 'lose', string>): Finding[] {
  const findings: Finding[] = [];
  if (!pages.some(({ broken }) => broken)) {
    const named = new Uint8Array(pages.length + 1);
    for (const { id, body } of pages)
      for (const { target } of body.choices) if (target !== id) named[Number(target)] = 1;
    for (const page of pages.slice(1)) {
      if (named[Number(page.id)]) continue;
      const message = `No other page has a choice that leads to page ${page.id}. Add one, or remove this page.`;
      findings.push(finding('unreferenced-page', message, placeOn(page), { page: page.id }));
    }
  }
  for (const kind of ['win', 'lose'] as const) {
    if (pages.some(({ end, broken, body }) => (broken && !body.choices.length) || end?.ending === kind)) continue;
    findings.push(finding(`no-${kind}`, `The story has no way to ${kind}. ${howToEnd[kind]}`, placeOn(pages[0])));
  }
  return findings;
}
