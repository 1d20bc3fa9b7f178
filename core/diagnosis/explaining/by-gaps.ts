/** Names a failure that is only one of spacing, from the two outputs themselves. */
import { failureKind, normalise, type Problem } from '../../problem/index.js';
import type { Example } from '../showing/example.js';
import { causeOfSpacing } from './by-output.js';

/** The first gap that the tests find wrong. Null if anything but spacing differs. */
export function nameByGaps(problem: Problem, example: Example): string | null {
  if (problem.validator || failureKind(example, example.run, problem) !== 'spacing') return null;
  const gapsOf = (output: string): string[] => normalise(output, problem.compare).split(/\S/);
  const [printed, wanted] = [gapsOf(example.run.output), gapsOf(example.expected)];
  const at = printed.findIndex((gap, i) => gap !== wanted[i]);
  const [was, is] = [printed[at], wanted[at]];
  if (was === undefined || is === undefined) return null;
  const endsLine = is.startsWith('\n') || (is === '' && at === wanted.length - 1);
  return at > 0 && endsLine && /^[ \t]+(\n|$)/.test(was) ? 'trailing-blank' : causeOfSpacing(was, is);
}
