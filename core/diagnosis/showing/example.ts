import type { Input, Run } from '../../../sandboxes/sandbox.js';
import type { Diagnosis } from '../diagnosis.js';

/** An input on which the program goes wrong, and which its author may see: never a hidden test. */
export interface Example {
  input: Input;
  expected: string;
  run: Run;
}

/** The one run that the upper rungs speak of: a made-up input if there is one, or else the failing public test. */
export function exampleOf({ grade, example }: Diagnosis): Example | null {
  if (example) return example;
  const failure = grade.mask === null ? null : grade.failure;
  return failure && { input: failure.test.input, expected: failure.test.expected, run: failure.run };
}
