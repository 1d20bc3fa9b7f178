import type { Run } from '../../../sandboxes/sandbox.js';
import type { Grade } from './grade.js';

/** Far more than a reply shows. */
const KEPT_OUTPUT_CHARS = 20_000;

export function withLessOutput<Shown extends { run: Run }>(shown: Shown): Shown {
  const { run } = shown;
  if (run.ending === 'finished') return shown;
  return { ...shown, run: { ...run, output: run.output.slice(0, KEPT_OUTPUT_CHARS) } };
}

/** Small enough to keep, although an endless loop prints megabytes. */
export function abridgedGrade(grade: Grade): Grade {
  return grade.mask !== null && grade.failure ? { ...grade, failure: withLessOutput(grade.failure) } : grade;
}
