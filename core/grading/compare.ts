import type { Run } from '../../sandboxes/sandbox.js';
import type { Comparison, Test } from '../course/problem.js';

// ASCII blanks only: a no-break space in a program's output is a difference that a course's grader would see.
const BLANKS = ' \t\n\r\v\f';

function trimEnd(text: string): string {
  let end = text.length;
  while (end > 0 && BLANKS.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/** The text with everything that the comparison ignores taken out. */
export function normalise(text: string, comparison: Comparison): string {
  switch (comparison) {
    case 'exact':
      return text;
    case 'lines':
      return trimEnd(text)
        .split(/\r\n|\r|\n/)
        .map(trimEnd)
        .join('\n');
    case 'tokens':
      return text
        .split(/[ \t\n\r\v\f]+/)
        .filter(Boolean)
        .join(' ');
  }
}

export function passes(test: Test, run: Run, comparison: Comparison): boolean {
  if (run.ending !== 'finished') return false;
  if (run.output === test.expected) return true;
  return test.input.kind === 'stdin' && normalise(run.output, comparison) === normalise(test.expected, comparison);
}
