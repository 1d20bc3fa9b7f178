/** Whether an exported model gives what the trainer's own did. Both run on the CPU, since CUDA rounds more coarsely. */
import { TrainingError } from './errors.js';

/** Rounding alone gives about 1e-5 in a log probability. A wrong export is out by far more than this. */
const MAX_DIFFERENCE = 1e-3;

export function largestDifference(actual: readonly ArrayLike<number>[], expected: readonly number[][]): number {
  const differences = expected.flatMap((row, i) =>
    row.map((value, j) => Math.abs(value - (actual[i]?.[j] ?? Number.NaN))),
  );
  return differences.reduce((largest, each) => Math.max(largest, each), 0);
}

export function requireParity(difference: number): number {
  if (difference <= MAX_DIFFERENCE) return difference;
  throw new TrainingError(
    `The exported model differs from the trained one by ${difference}, so it is not used. ` +
      "Train without --python, for the versions of PyTorch and ONNX that Rung's trainer is tested with.",
  );
}
