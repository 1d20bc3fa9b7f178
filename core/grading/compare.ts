import type { Run } from '../../sandboxes/sandbox.js';
import type { Comparison, Test } from '../course/problem.js';
import { lowerAscii, piecesOf, tokensAgree } from './token-rules.js';

// ASCII blanks only: a no-break space in a program's output is a difference that a course's grader would see.
const BLANKS = ' \t\n\r\v\f';

function trimEnd(text: string): string {
  let end = text.length;
  while (end > 0 && BLANKS.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/** The text with the layout and letter case that the comparison ignores taken out. */
export function normalise(text: string, comparison: Comparison): string {
  if (typeof comparison === 'object') {
    // What a validator ignores is not known. Nearly all of them read tokens.
    if ('args' in comparison) return normalise(text, 'tokens');
    return piecesOf(text, comparison).join(comparison.spaceSensitive ? '' : ' ');
  }
  switch (comparison) {
    case 'exact':
      return text;
    case 'lines':
      return trimEnd(text)
        .split(/\r\n|\r|\n/)
        .map(trimEnd)
        .join('\n');
    case 'near':
      return lowerAscii(normalise(text, 'lines'))
        .replace(/^\n+|(?<=\n)\n+/g, '')
        .replace(/[ \t]+/g, ' ');
    case 'tokens':
      return text
        .split(/[ \t\n\r\v\f]+/)
        .filter(Boolean)
        .join(' ');
  }
}

/** `usual` is the problem's comparison. Where that is a validator's, the run must have been through `judge`. */
export function passes(test: Test, run: Run, usual: Comparison): boolean {
  if (run.ending !== 'finished') return false;
  const comparison = test.compare ?? usual;
  if (typeof comparison === 'object' && 'args' in comparison) {
    return run.verdict !== undefined && 'accepted' in run.verdict && run.verdict.accepted;
  }
  if (run.output === test.expected) return true;
  if (test.input.kind === 'call') return false;
  if (typeof comparison === 'object') return tokensAgree(run.output, test.expected, comparison);
  return normalise(run.output, comparison) === normalise(test.expected, comparison);
}
