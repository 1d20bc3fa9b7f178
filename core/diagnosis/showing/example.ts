import type { Input, Run } from '../../../sandboxes/sandbox.js';
import type { Comparison } from '../../problem/index.js';
import type { Diagnosis } from '../diagnosis.js';

/** What a step does to a failing run: `better` is still wrong, but no longer ends badly, or is right for longer. */
export type Effect = 'right' | 'better' | 'none';

/** An input on which the program goes wrong, and which its author may see: never a hidden test. */
export interface Example {
  input: Input;
  expected: string;
  /** Where it is not the problem's. */
  compare?: Comparison;
  run: Run;
  /** The public test's place in the mask, from 1. A made-up input has none. */
  test?: number;
  /** What the diagnosis's step was seen to do on this input, if it was seen to help. */
  afterStep?: Exclude<Effect, 'none'>;
  /** Where the run was seen to crash, or a sanitizer saw it first go wrong. */
  faultLine?: number;
}

/** What grading has shown of the step on the test at this place in the mask. */
export function effectOnTest({ grade, repair }: Diagnosis, number: number): Effect {
  if (repair?.step.mask?.[number - 1] === '1') return 'right';
  return repair?.step.nearer && grade.mask !== null && grade.failure?.number === number ? 'better' : 'none';
}

/** The one run that the upper rungs speak of: a made-up input if there is one, or else the failing public test's call. */
export function exampleOf(diagnosis: Diagnosis): Example | null {
  const { grade, example, finding } = diagnosis;
  if (example) return example;
  if (grade.mask === null || !grade.failure || grade.failure.whole) return null;
  const { test, run, number } = grade.failure;
  const effect = effectOnTest(diagnosis, number);
  const crash = finding?.evidence?.kind === 'crash' && finding.evidence.test === number ? finding.evidence : null;
  const faultLine = run.error?.line ?? diagnosis.faultLine ?? crash?.line;
  return {
    input: test.input,
    expected: test.expected,
    ...(test.compare && { compare: test.compare }),
    run,
    test: number,
    ...(effect !== 'none' && { afterStep: effect }),
    ...(faultLine && { faultLine }),
  };
}
