/** A node of an immutable linked list of past states, newest first. It is the undo of stories and puzzles alike. */
export class HistoryNode<State> {
  /** Counts from 1 at the oldest node. */
  readonly number: number;

  constructor(
    readonly state: State,
    readonly previous?: HistoryNode<State>,
  ) {
    this.number = (previous?.number ?? 0) + 1;
  }

  push(state: State): HistoryNode<State> {
    return new HistoryNode(state, this);
  }

  /** This node and all before it, newest first. */
  *[Symbol.iterator](): Generator<HistoryNode<State>> {
    yield this;
    for (let node = this.previous; node; node = node.previous) yield node;
  }
}
