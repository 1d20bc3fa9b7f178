/** What a program should print, write and exit with, beside what it did. */
import { splitOutcome } from '../../../sandboxes/outcome.js';
import type { Run } from '../../../sandboxes/sandbox.js';
import { codeBlock, inline, type Part, type Reply, say, text } from '../../common/index.js';
import {
  type Check,
  type FailureKind,
  failureKind,
  isMatch,
  type Match,
  normalise,
  type Problem,
  passes,
} from '../../problem/index.js';
import { clipped } from '../clip.js';
import { fromFirstDifference, OUTPUT } from './difference.js';
import { isLeak, whatWentWrong } from './ending.js';

/** A run beside what was expected of it. */
export interface Compared {
  test: Check;
  run: Run;
}

/** The words for one place that text goes to. */
interface Stream {
  should: string;
  did: string;
  /** What follows the verb. */
  to: Part[];
}

const SCREEN: Stream = { should: 'print', did: 'printed', to: [] };

const LEGENDS: Partial<Record<FailureKind, string>> = {
  spacing: 'Only the spacing differs. Here · is a space, → a tab and ↵ the end of a line.',
  case: 'Spacing aside, only capital and small letters differ.',
};

const outputBlock = (output: string) => codeBlock(clipped(output, OUTPUT.chars, OUTPUT.lines));

function withBlanksShown(output: string): string {
  return output.replaceAll(' ', '·').replaceAll('\t', '→').replaceAll('\n', '↵\n').replace(/\n$/, '');
}

function whatItPrinted(run: Run): Reply {
  if (run.ending !== 'finished') return say('But your program ', ...whatWentWrong(run));
  return run.output.trim()
    ? [text('Yours printed:'), outputBlock(run.output.trimEnd())]
    : say('Yours printed nothing.');
}

/** A validator may accept many outputs, so there is no first wrong line to point at. */
function compareJudged({ test, run }: Compared): Reply {
  const message = run.ending === 'finished' && run.verdict && 'message' in run.verdict ? run.verdict.message : '';
  return [
    text('One right output is:'),
    outputBlock(test.expected.trimEnd()),
    ...whatItPrinted(run),
    ...(message ? say('The checker says: ', inline(clipped(message))) : []),
  ];
}

/** The first thing that the output lacks, to follow "should". Null if any output will do. */
export function requirement({ contains = [], pattern }: Match, output: string): Part[] | null {
  const lacked = contains.find((part) => !output.replaceAll('\r\n', '\n').includes(part));
  if (lacked !== undefined) return ['contain ', inline(clipped(lacked, OUTPUT.chars))];
  return pattern === undefined ? null : ['match the pattern ', inline(clipped(pattern, OUTPUT.chars))];
}

function compareMatched({ test, run }: Compared, match: Match): Reply {
  const wanted = requirement(match, run.ending === 'finished' ? run.output : '');
  // A pattern is hard to read without an example.
  const hasExample = match.pattern !== undefined && test.expected.trim() !== '';
  return [
    ...(wanted ? say('Its output should ', ...wanted, hasExample ? '. One right output is:' : '.') : []),
    ...(hasExample ? [outputBlock(test.expected.trimEnd())] : []),
    ...whatItPrinted(run),
  ];
}

function compareTexts({ test, run }: Compared, problem: Problem, { should, did, to }: Stream): Reply {
  const kind = failureKind(test, run, problem);
  const printed = run.ending === 'finished' ? run.output : '';
  // A mark for a blank that the tests forgive would look like a difference.
  const comparison = test.compare ?? problem.compare;
  const forgives = kind === 'spacing' && (comparison === 'lines' || comparison === 'near');
  const [want = '', got = ''] = [test.expected, printed].map((each) => (forgives ? normalise(each, 'lines') : each));
  const { line, expected, actual } = fromFirstDifference(want, got, kind === 'spacing');
  const shown = (output: string) =>
    outputBlock(kind === 'spacing' ? withBlanksShown(output) : output.replace(/^\n+/, '').trimEnd());
  const isEmpty = (output: string): boolean => (kind === 'spacing' ? output : output.trim()) === '';
  const opening = line > 1 ? `From line ${line} on, it should ${should}` : `It should ${should}`;
  const wanted = isEmpty(expected)
    ? say(`${opening} nothing`, ...to, '.')
    : [text(opening, ...to, ':'), shown(expected)];
  if (run.ending !== 'finished') return [...wanted, ...whatItPrinted(run)];
  if (isEmpty(actual))
    return [...wanted, text(isEmpty(printed) ? `Yours ${did} nothing.` : 'Yours stopped before that line.')];
  const legend = LEGENDS[kind];
  return [...wanted, text(`Yours ${did}:`), shown(actual), ...(legend ? [text(legend)] : [])];
}

/** Some text of a run, as if it were all that a plain test had printed. */
export function asPrinted({ test, run }: Compared, expected: string, output: string): Compared {
  return { test: { ...test, input: { kind: 'stdin', text: '' }, expected }, run: { ...run, output } };
}

function agrees({ test, run }: Compared, problem: Problem): boolean {
  return passes({ ...test, name: '', public: true }, run, problem);
}

function comparePrinted(compared: Compared, problem: Problem): Reply {
  if (problem.validator) return compareJudged(compared);
  const comparison = compared.test.compare ?? problem.compare;
  const told = isMatch(comparison) ? compareMatched(compared, comparison) : compareTexts(compared, problem, SCREEN);
  const isQuiet = problem.settings.quietPrompts && compared.run.ending === 'finished';
  return isQuiet ? [...told, text('Your prompts are left out, and do not count.')] : told;
}

/** A file or the exit status, as `Outcome.parts` has them. */
function comparePart(part: Compared, problem: Problem): Reply {
  const read = (whole: string) => /^(exit status|no file|file) (.*)\n?([\s\S]*)$/.exec(whole)?.slice(1) ?? [];
  const [[kind, name = '', expected = ''], [actualKind, actualName = '', output = '']] = [
    read(part.test.expected),
    read(part.run.output),
  ];
  if (kind === 'exit status')
    return say(`It should end with exit status ${name}, but yours ended with ${clipped(actualName, 12)}.`);
  const file = inline(clipped(name, 80));
  if (kind === 'no file') return say('It should leave no file ', file, ', but yours left one.');
  if (actualKind !== 'file') return say('It should write the file ', file, ', but yours did not.');
  return compareTexts(asPrinted(part, expected, output), problem, {
    should: 'write',
    did: 'wrote',
    to: [' to ', file],
  });
}

/** The first of the output, the files and the exit status that is wrong, from near its first difference. */
export function compareOutputs(compared: Compared, problem: Problem): Reply {
  const { test, run } = compared;
  if (isLeak(run)) return say('Your program ', ...whatWentWrong(run));
  if (!test.input.written && !test.input.status) return comparePrinted(compared, problem);
  const [wanted, got] = [splitOutcome(test.expected), splitOutcome(run.output)];
  // A program that prints the separator has more parts, and all of them are its own output.
  const isSplit = got.parts.length === wanted.parts.length;
  const printed = asPrinted(compared, wanted.printed, isSplit ? got.printed : run.output);
  if (run.ending !== 'finished' && wanted.printed.trim() === '') return say('Your program ', ...whatWentWrong(run));
  if (!isSplit || !agrees(printed, problem)) return comparePrinted(printed, problem);
  const comparison = test.compare ?? problem.compare;
  const byLines = isMatch(comparison) ? { test: { ...test, compare: 'lines' as const }, run } : compared;
  const wrong = wanted.parts
    .map((part, at) => asPrinted(byLines, part, got.parts[at] ?? ''))
    .find((part) => !agrees(part, problem));
  return wrong ? comparePart(wrong, problem) : comparePrinted(printed, problem);
}
