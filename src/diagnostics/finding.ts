import { type Code, SEVERITIES, type Severity, UNFINISHED } from './codes.js';
import { type Place, positionOf } from './place.js';

/** One page of a route, and the number of the choice taken there. The last step has no choice. */
export interface RouteStep {
  page: string;
  choice?: number;
}

export interface Finding {
  code: Code;
  severity: Severity;
  message: string;
  /** Relative to the story's directory. */
  file: string;
  line: number;
  column: number;
  /** The source line, cut down if it is long. */
  excerpt: string;
  /** Where the column falls in `excerpt`, from 0. */
  caret: number;
  page?: string;
  route?: RouteStep[];
}

export function finding(code: Code, message: string, place: Place, more?: Pick<Finding, 'page' | 'route'>): Finding {
  return { code, severity: SEVERITIES[code], message, file: place.source.file, ...positionOf(place), ...more };
}

export function asDraft(each: Finding): Finding {
  return UNFINISHED.has(each.code) ? { ...each, severity: 'warning' } : each;
}

/** Whether these findings stop a command. */
export function fails(findings: readonly Finding[], strict = false): boolean {
  return findings.some(({ severity }) => severity === 'error' || (strict && severity === 'warning'));
}

/** Errors, then warnings, then notes, each in the order that they had. */
export function gravestFirst(findings: readonly Finding[]): Finding[] {
  return (['error', 'warning', 'note'] as const).flatMap((kind) =>
    findings.filter(({ severity }) => severity === kind),
  );
}

/** A story's findings with their files named from its shelf. A story on no shelf has the name ''. */
export function onShelf(name: string, findings: readonly Finding[]): readonly Finding[] {
  return name ? findings.map((each) => ({ ...each, file: `${name}/${each.file}` })) : findings;
}
