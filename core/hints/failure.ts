import type { Run } from '../../sandboxes/sandbox.js';
import { codeBlock, inline, type Part, type Reply, showControls, text } from '../common/index.js';
import { type Failure, type FailureKind, failureKind, normalise, type Problem, testLabel } from '../problem/index.js';

/** Of an input or output. Three such blocks and a hint must fit one chat message. */
const SHOWN_LINES = 8;
const SHOWN_CHARS = 300;
/** Of the blocks that show a failure, so that all three fit the screen of a phone. */
const INPUT_LINES = 6;
const OUTPUT = { lines: 4, chars: 160 };
/** Of a long line, what is shown before its first mistake. */
const LEAD_CHARS = 30;

const CRASHES: [RegExp, string][] = [
  [/IndexError|OutOfBounds|out_of_range/, 'it used a position that does not exist'],
  [/SIGSEGV|SIGBUS|stack smashing/, 'it used memory that is not its own, often past the end of an array'],
  [/SIGFPE|ZeroDivision|by zero/, 'it divided by zero'],
  [/NameError|UnboundLocal/, 'it used a name that has no value'],
  [/RecursionError|StackOverflow/, 'a function kept calling itself'],
  [/NullPointer|NoneType/, 'it used a value that is not there'],
  [/EOFError|NoSuchElement/, 'it tried to read more input than there is'],
  [/TypeError|AttributeError/, 'it used a value of the wrong type'],
];

const LEGENDS: Partial<Record<FailureKind, string>> = {
  spacing: 'Only the spacing differs. Here · is a space, → a tab and ↵ the end of a line.',
  case: 'Spacing aside, only capital and small letters differ.',
};

export function clipped(content: string, chars = SHOWN_CHARS, most = SHOWN_LINES): string {
  // Controls are spelt out first, since that makes them longer. The cut must not halve a surrogate pair.
  const lines = showControls(content.slice(0, 2 * chars)).split('\n');
  const kept = lines
    .slice(0, most)
    .join('\n')
    .slice(0, chars)
    .replace(/\p{Cs}$/u, '');
  const isCut = kept.length < lines.join('\n').trimEnd().length || content.trimEnd().length > 2 * chars;
  return isCut ? `${kept}…` : kept;
}

export function whatWentWrong({ ending, error }: Run): Part[] {
  if (ending === 'time') return ['ran for too long. Is there a loop that never ends?'];
  if (ending === 'memory') return ['used too much memory. Does something keep growing?'];
  if (ending === 'output') return ['printed far too much. Is there a loop that never ends?'];
  const status = /^exit status (\d+)/.exec(error?.message ?? '');
  if (status) return [`ended with exit status ${status[1]}. A program that has worked must end with 0.`];
  const meaning = CRASHES.find(([pattern]) => pattern.test(error?.message ?? ''))?.[1];
  const where = error?.line ? ` on line ${error.line}` : '';
  return [
    `crashed${where}${meaning ? `: ${meaning}` : ''}`,
    ...(error ? [' (', inline(clipped(error.message, 160)), ')'] : []),
    '.',
  ];
}

/** A run beside what was expected of it. */
interface Compared {
  test: Pick<Failure['test'], 'input' | 'expected' | 'compare'>;
  run: Run;
}

/** It goes on from a sentence that the caller begins. */
export function compareValues({ test, run }: Compared): Part[] {
  const start = [inline(clipped(test.input.text)), ' should give ', inline(clipped(test.expected))];
  if (run.ending !== 'finished') return [...start, ', but your code ', ...whatWentWrong(run)];
  const printedInstead = run.printed?.trim() && ['None', 'null', ''].includes(run.output);
  const note = printedInstead ? ' It printed something, but the test looks only at what the function returns.' : '';
  return [...start, ', but yours gave ', inline(clipped(run.output) || 'nothing'), `.${note}`];
}

const outputBlock = (output: string) => codeBlock(clipped(output, OUTPUT.chars, OUTPUT.lines));

function withBlanksShown(output: string): string {
  return output.replaceAll(' ', '·').replaceAll('\t', '→').replaceAll('\n', '↵\n').replace(/\n$/, '');
}

/** Where each output first departs from the other. Blanks are passed over, unless nothing else differs. */
function firstDifference(expected: string, actual: string, inSpacing: boolean): [number, number] {
  const pass = (output: string, from: number): number => {
    let at = from;
    while (!inSpacing && /\s/.test(output.charAt(at))) at++;
    return at;
  };
  let [want, got] = [pass(expected, 0), pass(actual, 0)];
  while (want < expected.length && expected[want] === actual[got])
    [want, got] = [pass(expected, want + 1), pass(actual, got + 1)];
  return [want, got];
}

/** The output from the line that holds this place, or from shortly before it on a long line. */
function fromPlace(output: string, place: number): string {
  const start = place === 0 ? 0 : output.lastIndexOf('\n', place - 1) + 1;
  if (place - start < OUTPUT.chars - LEAD_CHARS) return output.slice(start);
  return `…${output.slice(place - LEAD_CHARS).replace(/^\p{Cs}/u, '')}`;
}

/** Drops what is right, if that is what it takes to bring the first mistake into view. `line` is where `expected` then starts. */
function fromFirstDifference(expected: string, actual: string, inSpacing: boolean) {
  const [want, got] = firstDifference(expected, actual, inSpacing);
  const lineOf = (output: string, place: number): number => output.slice(0, place).split('\n').length;
  const isInView = (output: string, place: number): boolean =>
    lineOf(output, place) <= OUTPUT.lines && place < OUTPUT.chars - LEAD_CHARS;
  if (isInView(expected, want) && isInView(actual, got)) return { line: 1, expected, actual };
  return { line: lineOf(expected, want), expected: fromPlace(expected, want), actual: fromPlace(actual, got) };
}

function describeInput({ number, test }: Failure): Reply {
  const { input } = test;
  const block = (content: string) => codeBlock(clipped(content.trimEnd(), SHOWN_CHARS, INPUT_LINES));
  if (input.kind === 'snippet') {
    const typed = input.stdin.trim() ? [text('with this input:'), block(input.stdin)] : [];
    return [text(`Test ${testLabel(test, number)} runs this after your code:`), block(input.text), ...typed];
  }
  return input.text.trim()
    ? [text(`Test ${testLabel(test, number)} gives your program this input:`), block(input.text)]
    : [text(`Test ${testLabel(test, number)} has no input.`)];
}

/** A validator may accept many outputs, so there is no first wrong line to point at. */
function compareJudged({ test, run }: Compared): Reply {
  const start = [text('One right output is:'), outputBlock(test.expected.trimEnd())];
  if (run.ending !== 'finished') return [...start, text('But your program ', ...whatWentWrong(run))];
  const printed = run.output.trim()
    ? [text('Yours printed:'), outputBlock(run.output.trimEnd())]
    : [text('Yours printed nothing.')];
  const message = run.verdict && 'message' in run.verdict ? run.verdict.message : '';
  return [...start, ...printed, ...(message ? [text('The checker says: ', inline(clipped(message)))] : [])];
}

/** What should be printed, and what was, from near the first difference. */
export function compareOutputs({ test, run }: Compared, problem: Problem): Reply {
  if (problem.validator) return compareJudged({ test, run });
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
  const opening = line > 1 ? `From line ${line} on, it should print` : 'It should print';
  const wanted = isEmpty(expected) ? [text(`${opening} nothing.`)] : [text(`${opening}:`), shown(expected)];
  if (run.ending !== 'finished') return [...wanted, text('But your program ', ...whatWentWrong(run))];
  if (isEmpty(actual))
    return [...wanted, text(isEmpty(printed) ? 'Yours printed nothing.' : 'Yours stopped before that line.')];
  const legend = LEGENDS[kind];
  return [...wanted, text('Yours printed:'), shown(actual), ...(legend ? [text(legend)] : [])];
}

/** A failing public test: its input, what it expects, and what the program did. */
export function describeFailure(failure: Failure, problem: Problem): Reply {
  const { test, number } = failure;
  if (test.input.kind === 'call') return [text(`Test ${testLabel(test, number)}: `, ...compareValues(failure))];
  return [...describeInput(failure), ...compareOutputs(failure, problem)];
}
