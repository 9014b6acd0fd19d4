export type Severity = 'error' | 'warning' | 'note';

/** Every finding code. Each has an example in docs/findings.md, which the tests run. */
export const SEVERITIES = {
  'bad-navigation': 'error',
  'missing-separator': 'error',
  'missing-start': 'error',
  'missing-page': 'error',
  'unreferenced-page': 'error',
  'no-win': 'error',
  'no-lose': 'error',
  'duplicate-page': 'error',
  syntax: 'error',
  'unknown-variable': 'error',
  'type-mismatch': 'error',
  'bad-setting': 'error',
  'bad-ranking': 'error',
  'missing-file': 'error',
  'not-text': 'error',
  'dead-end': 'error',
  'too-large': 'error',
  'too-many-states': 'error',
  'loose-syntax': 'warning',
  'stray-text': 'warning',
  'stray-markup': 'warning',
  'unknown-setting': 'warning',
  'raw-html': 'warning',
  'unsafe-link': 'warning',
  'ambiguous-link': 'warning',
  'many-variants': 'warning',
  'unreachable-page': 'warning',
  unwinnable: 'warning',
  trap: 'warning',
  'dead-choice': 'warning',
  'dead-text': 'warning',
  'many-sections': 'warning',
  'unsupported-image': 'warning',
  'ignored-file': 'note',
  'guessed-encoding': 'note',
  'odds-skipped': 'note',
} as const satisfies Record<string, Severity>;

export type Code = keyof typeof SEVERITIES;

/** Errors that only mean "not finished yet", and so are warnings in a draft. */
export const UNFINISHED: ReadonlySet<Code> = new Set([
  'missing-page',
  'dead-end',
  'unreferenced-page',
  'no-win',
  'no-lose',
]);
