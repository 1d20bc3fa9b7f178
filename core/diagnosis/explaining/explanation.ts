import type { Diagnosis } from '../diagnosis.js';

/** An entry of the catalogue, and what fills its blanks. */
export interface Filled {
  cause: string;
  blanks: Record<string, string>;
}

/** Why the program goes wrong. Nothing in it comes from the text that the step puts in. */
export interface Explanation {
  /** The mistake that the step mends. Its blanks hold only the student's own code and line numbers. */
  mistake?: Filled;
  /** Where the run on the example goes off course. Its blanks hold values, so it is shown only with that example. */
  observed?: Filled;
}

/** The diagnosis without its made-up input, and without any value of a run. The named mistake stays. */
export function withoutExample(diagnosis: Diagnosis): Diagnosis {
  const { example: _example, trace: _trace, explanation, ...rest } = diagnosis;
  return explanation?.mistake ? { ...rest, explanation: { mistake: explanation.mistake } } : rest;
}
