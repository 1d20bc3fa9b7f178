import { splitOutcome } from '../../../sandboxes/outcome.js';
import type { Run } from '../../../sandboxes/sandbox.js';
import type { Comparison, Problem, Test } from '../problem.js';
import { isMatch, matches } from './match.js';
import { lowerAscii, piecesOf, tokensAgree } from './token-rules.js';
import { FLOAT_TOLERANCE, valuesAgree } from './values.js';

/** What decides how a problem's answers are compared. */
export type Rules = Pick<Problem, 'language' | 'compare' | 'strictTypes'>;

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
    if (isMatch(comparison)) return normalise(text, 'lines');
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
      // CodeRunner's manual says that tabs count as spaces, but its grader has escaped them before it compares.
      return lowerAscii(text.split('\n').map(trimEnd).filter(Boolean).join('\n')).replace(/ +/g, ' ');
    case 'tokens':
      return text
        .split(/[ \t\n\r\v\f]+/)
        .filter(Boolean)
        .join(' ');
  }
}

function textsAgree(output: string, expected: string, comparison: Comparison): boolean {
  if (isMatch(comparison)) return matches(output, comparison);
  if (typeof comparison === 'object' && 'absolute' in comparison) return tokensAgree(output, expected, comparison);
  return normalise(output, comparison) === normalise(expected, comparison);
}

function outcomesAgree(output: string, expected: string, comparison: Comparison): boolean {
  const [got, wanted] = [splitOutcome(output), splitOutcome(expected)];
  const forParts = isMatch(comparison) ? 'lines' : comparison;
  return (
    got.parts.length === wanted.parts.length &&
    textsAgree(got.printed, wanted.printed, comparison) &&
    wanted.parts.every((part, at) => textsAgree(got.parts[at] as string, part, forParts))
  );
}

/** What a call with `prints` printed. A program can forge its answer, so this may be no JSON string. */
export function printedBy(answer: string): string {
  try {
    return String(JSON.parse(answer));
  } catch {
    return answer;
  }
}

/** Where the comparison is a validator's, the run must have been through `judge`. */
export function passes(test: Test, run: Run, { language, compare, strictTypes }: Rules): boolean {
  if (run.ending !== 'finished') return false;
  const { input, expected } = test;
  const comparison = test.compare ?? compare;
  if (typeof comparison === 'object' && 'args' in comparison) {
    return run.verdict !== undefined && 'accepted' in run.verdict && run.verdict.accepted;
  }
  if (run.output === expected && !isMatch(comparison)) return true;
  if (input.kind !== 'call') {
    return (input.written || input.status ? outcomesAgree : textsAgree)(run.output, expected, comparison);
  }
  if (input.prints) return textsAgree(printedBy(run.output), printedBy(expected), comparison);
  if (isMatch(comparison)) return matches(run.output, comparison);
  const { absolute, relative } = typeof comparison === 'object' ? comparison : FLOAT_TOLERANCE;
  return valuesAgree(run.output, expected, {
    language,
    strictTypes: strictTypes ?? false,
    absolute: absolute ?? 0,
    relative: relative ?? 0,
  });
}
