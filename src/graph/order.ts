/** The nodes 0 to size − 1, each after those that it leads to, except where a loop forbids it. */
export function postOrder(size: number, successorsOf: (node: number) => readonly number[]): number[] {
  const order: number[] = [];
  const seen = new Uint8Array(size);
  // A negative entry stands for a node whose successors are all done.
  const stack = Array.from({ length: size }, (_, i) => size - 1 - i);
  for (let node; (node = stack.pop()) !== undefined;) {
    if (node < 0) order.push(~node);
    if (node < 0 || seen[node]) continue;
    seen[node] = 1;
    stack.push(~node);
    for (const next of successorsOf(node)) if (!seen[next]) stack.push(next);
  }
  return order;
}
