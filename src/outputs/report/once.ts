/** Puts off some work until its result is first wanted, and then keeps the result. */
export function once<Result extends object>(work: () => Result): () => Result {
  let result: Result | undefined;
  return () => (result ??= work());
}
