import type { Finding } from './finding.js';
import { visible } from './wording.js';

/** A directive, a link, a heading or a word. */
const AT_FAULT = /^(?:\{[^{}]*\}|!?\[[^\]]*\](?:\([^)]*\)|\])?|#+ .*|\S*)/su;

/** A finding's source line as what comes before the fault, the fault, and the rest. Nothing if the line is blank. */
export function markedExcerpt({ excerpt, caret }: Finding): string[] | undefined {
  if (!excerpt.trim()) return undefined;
  const end = caret + (AT_FAULT.exec(excerpt.slice(caret))?.[0].length ?? 0);
  return [excerpt.slice(0, caret), excerpt.slice(caret, end), excerpt.slice(end)].map(visible);
}
