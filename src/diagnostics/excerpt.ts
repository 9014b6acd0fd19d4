import type { Finding } from './finding.js';
import { visible } from './wording.js';

/** A finding's source line as what comes before the fault, the fault, and the rest. Nothing if the line is blank. */
export function markedExcerpt({ excerpt, caret, span }: Finding): string[] | undefined {
  if (!excerpt.trim()) return undefined;
  const end = span.end.line > span.start.line ? excerpt.length : caret + span.end.column - span.start.column;
  return [excerpt.slice(0, caret), excerpt.slice(caret, end), excerpt.slice(end)].map(visible);
}
