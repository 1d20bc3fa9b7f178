import type { Run } from '../../../sandboxes/sandbox.js';
import type { Problem, Test } from '../problem.js';

/** `spacing` and `case` are right but for blanks, or for capitals and perhaps blanks too. */
export type FailureKind = 'wrong' | 'spacing' | 'case' | 'crashed' | 'time' | 'memory' | 'output';

export const withoutBlanks = (text: string): string => text.replace(/\s+/g, '');

/** Of a run that fails the test. */
export function failureKind(
  { input, expected }: Pick<Test, 'input' | 'expected'>,
  { ending, output }: Run,
  { validator }: Problem,
): FailureKind {
  if (ending === 'skipped') return 'time';
  if (ending !== 'finished') return ending;
  if (validator || input.kind === 'call') return 'wrong';
  const [actual, wanted] = [withoutBlanks(output), withoutBlanks(expected)];
  if (actual === wanted) return 'spacing';
  return actual.toLowerCase() === wanted.toLowerCase() ? 'case' : 'wrong';
}
