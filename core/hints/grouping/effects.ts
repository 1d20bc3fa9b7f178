/** How a failing run differs from the right one, in terms that hold none of its text. */
import type { Example } from '../../diagnosis/index.js';
import { failureKind, normalise, type Problem } from '../../problem/index.js';

/** Each follows the name of a mistake. */
export const EFFECTS = {
  crashes: 'it crashes',
  'never-ends': 'it does not finish',
  'too-slow': 'it is too slow',
  'much-memory': 'it uses too much memory',
  'no-output': 'some input gets no output',
  'stops-early': 'the end of the output is missing',
  'leaves-out': 'part of the output is missing',
  'extra-first': 'something comes before the right output',
  'extra-last': 'something follows the right output',
  'extra-within': 'the output has something extra in it',
  spacing: 'the spacing is wrong',
  'wrong-answer': 'the answer is wrong',
  'at-start': 'at the start of a line',
  'between-items': 'between items',
  'between-lines': 'between lines',
  'in-text': 'within the output',
  'at-end': 'at the end of the output',
};
export type Effect = keyof typeof EFFECTS;

const ENDINGS = { crashed: 'crashes', time: 'never-ends', output: 'never-ends', memory: 'much-memory' } as const;

/** Whether `whole` has all the characters of `part`, in their order. */
function holds(whole: string, part: string): boolean {
  let found = 0;
  for (let at = 0; at < whole.length; at++) if (whole[at] === part[found]) found++;
  return found === part.length;
}

function compareOutputs(printed: string, wanted: string): Effect {
  if (printed === '') return 'no-output';
  if (wanted.startsWith(printed)) return 'stops-early';
  if (printed.startsWith(wanted)) return 'extra-last';
  if (printed.endsWith(wanted)) return 'extra-first';
  if (holds(wanted, printed)) return 'leaves-out';
  return holds(printed, wanted) ? 'extra-within' : 'wrong-answer';
}

export function effectOf(problem: Problem, example: Example): Effect {
  const { input, expected, run } = example;
  const kind = failureKind(example, run, problem);
  if (kind === 'spacing') return kind;
  if (kind !== 'wrong' && kind !== 'case') return ENDINGS[kind];
  if (input.kind === 'call' || problem.validator) return 'wrong-answer';
  return compareOutputs(run.output.replace(/\s+/g, ''), expected.replace(/\s+/g, ''));
}

/** Where the first wrong gap is, of an output that is right but for its spacing. */
export function placeOfGap({ compare }: Problem, { expected, run }: Example): Effect {
  const gapsOf = (output: string): string[] => normalise(output, compare).split(/\S/);
  const [printed, wanted] = [gapsOf(run.output), gapsOf(expected)];
  const at = printed.findIndex((gap, i) => gap !== wanted[i]);
  const [was = '', is = ''] = [printed[at], wanted[at]];
  if (at === wanted.length - 1) return 'at-end';
  const upToMargin = (gap: string) => gap.slice(0, gap.lastIndexOf('\n') + 1);
  if (at === 0 || (is.includes('\n') && upToMargin(was) === upToMargin(is))) return 'at-start';
  return is.includes('\n') ? 'between-lines' : 'between-items';
}

/** What is not UTF-8 is read as the replacement character. */
const STRAY_BYTE = /[\u{FFFD}\0]/u;

/** Where a run that finished printed a byte that is no text, if it did. */
export function placeOfStrayByte({ input, expected, run }: Example): Effect | undefined {
  const at = run.output.search(STRAY_BYTE);
  if (at < 0 || run.ending !== 'finished' || input.kind === 'call' || STRAY_BYTE.test(expected)) return undefined;
  return run.output.slice(at + 1).trim() === '' ? 'at-end' : 'in-text';
}
