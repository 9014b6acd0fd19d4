/** A loop that a random walk can leave, with its nodes numbered from 0. */
export interface Loop {
  readonly size: number;
  /** The chance of leaving the loop in one step from each node. */
  readonly exit: readonly number[];
  readonly eachEdge: (visit: (from: number, to: number, chance: number) => void) => void;
}

/** Each answer is by node, or nothing if the numbers left the range of the arithmetic. */
export interface Solution {
  /** The chance of leaving the loop from each node, given the chance of entering at each. */
  outflow(inflow: readonly number[]): number[] | undefined;
  /** What a walk from each node is worth, given for each node the sum of its ways out times their worth. */
  worth(rewards: readonly number[]): number[] | undefined;
}

/** Steps that may still be spent. */
export interface Budget {
  steps: number;
}
