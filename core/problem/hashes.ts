import { hashOf } from '../common/index.js';
import type { Problem } from './problem.js';

/** Of all that decides a program's mask. */
export function gradingHash(problem: Problem): string {
  const { language, settings, compare, strictTypes, validator, tests, suites, starter } = problem;
  return hashOf(
    language,
    settings,
    compare,
    // What a problem does not use is left out, so that the hashes in a database keep their meaning.
    tests.map((test) => [
      test.input,
      test.expected,
      ...(test.compare || 'answer' in test ? [test.compare, test.answer] : []),
    ]),
    ...(validator ? [validator] : []),
    ...(strictTypes ? [strictTypes] : []),
    ...(suites ? [suites] : []),
    ...(starter ? [starter] : []),
  );
}

/** Of what each place in a mask stands for. Unlike the limits, this is the same on every machine. */
export function testsHash({ language, tests }: Problem): string {
  return hashOf(
    language,
    tests.map(({ input, expected }) => [input, expected]),
  );
}

/** Of all that decides whether a hint is still true and may still be shown. */
export function hintingHash(problem: Problem): string {
  return hashOf(
    gradingHash(problem),
    problem.forbid,
    problem.tests.map((test) => test.shownAfter ?? test.public),
  );
}

/** Starts a source hash. Raised when a release would give some program another mask on the same tests. */
export const RULES_PREFIX = '2:';

/** Whether a problem's history was graded by this release's rules. If not, its next import grades it again. */
export function hasCurrentRules({ sourceHash }: { sourceHash: string }): boolean {
  return sourceHash.startsWith(RULES_PREFIX);
}
