import { isSameList } from './math.js';

/** Runs `work` only when its arguments differ from the last call's, and otherwise gives that call's result. */
export function memo<Inputs extends unknown[], Result>(
  work: (...inputs: Inputs) => Result,
): (...inputs: Inputs) => Result {
  let last: { inputs: Inputs; result: Result } | undefined;
  return (...inputs) => {
    if (!last || !isSameList(inputs, last.inputs)) last = { inputs, result: work(...inputs) };
    return last.result;
  };
}
