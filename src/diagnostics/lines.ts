/** What is wrong with a file that has one thing on each line. */
export interface LineProblem {
  /** From 1. */
  readonly line: number;
  readonly problem: string;
}

/** The lines that are not blank, without the spaces around them. */
export function* filledLines(text: string): Generator<{ line: number; text: string }> {
  let line = 0;
  for (const each of text.split('\n')) {
    line++;
    if (each.trim()) yield { line, text: each.trim() };
  }
}

export const atLine = (file: string, { line, problem }: LineProblem): string => `${file}, line ${line}: ${problem}`;
