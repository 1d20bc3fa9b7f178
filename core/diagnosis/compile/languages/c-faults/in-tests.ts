import type { Fault } from '../../fault.js';

/** The error is in the tests, so the words for a line of the student's own would mislead. */
export const IN_TESTS: Fault[] = [
  { pattern: /^(?<said>The tests (?:use|include) .*)/, says: '{said}.' },
  {
    pattern: /^The tests cannot use the program as it is declared: (?!expected )(?<said>.*?)(?: \[-[Wf][^\]]*\])?$/m,
    says: 'The tests cannot use your code as it is declared. Compare its names, parameters and types with theirs. The compiler says: {said}',
  },
];
