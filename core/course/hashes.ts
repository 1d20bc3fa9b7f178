import { hashOf } from '../hash.js';
import type { Problem } from './problem.js';

/** Of all that decides a program's mask. */
export function gradingHash({ language, settings, compare, tests }: Problem): string {
  return hashOf(
    language,
    settings,
    compare,
    tests.map(({ input, expected }) => [input, expected]),
  );
}

/** Of all that decides whether a hint is still true and may still be shown. */
export function hintingHash(problem: Problem): string {
  return hashOf(
    gradingHash(problem),
    problem.forbid,
    problem.tests.map((test) => test.public),
  );
}
