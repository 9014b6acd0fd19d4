import type { Code } from './codes.js';

/** A finding that does not know yet where its page lies in the file. */
export interface Problem {
  readonly code: Code;
  readonly message: string;
  readonly at: number;
  readonly length?: number;
  readonly replacement?: string;
}

export type Within = Pick<Problem, 'at' | 'length' | 'replacement'>;

/** Ends the reading of one directive or page. It never leaves a reader, so it is no Error and costs no stack. */
export class Refusal {
  constructor(
    readonly code: Code,
    readonly message: string,
    /** The text at fault, within what was being read, if it is not the whole. */
    readonly within?: Within,
  ) {}
}

export function refuse(code: Code, message: string, within?: Within): never {
  // eslint-disable-next-line @typescript-eslint/only-throw-error
  throw new Refusal(code, message, within);
}

/** The result of `work`, or its refusal. */
export function orRefusal<Result>(work: () => Result): Result | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
