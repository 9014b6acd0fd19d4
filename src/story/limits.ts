const MB = 2 ** 20;

/** Every limit. docs/formats.md lists them for authors. */
export const LIMITS = {
  /** Bytes in a page file of a numbered or manifest story. */
  textFile: 256 * MB,
  /** Bytes in a Markdown page, with all that it includes. */
  markdownPage: MB,
  stylesheet: 16 * MB,
  choicesOnPage: 2_000_000,
  nesting: 100,
  states: 1_000_000,
  outputBytes: 4096 * MB,
  /** Findings of one kind that are kept from one file. More would only fill memory. */
  findingsInFile: 100_000,
} as const;
