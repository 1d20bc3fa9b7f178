import type { Run } from '../../sandboxes/sandbox.js';
import { codeBlock, inline, type Part, type Reply, showControls, text } from '../common/index.js';
import { type Failure, type Problem, testLabel } from '../problem/index.js';

/** Of an input or output. Three such blocks and a hint must fit one chat message. */
const SHOWN_LINES = 8;
const SHOWN_CHARS = 300;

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

export function clipped(content: string, chars = SHOWN_CHARS): string {
  // Controls are spelt out first, since that makes them longer. The cut must not halve a surrogate pair.
  const lines = showControls(content.slice(0, 2 * chars)).split('\n');
  const kept = lines
    .slice(0, SHOWN_LINES)
    .join('\n')
    .slice(0, chars)
    .replace(/\p{Cs}$/u, '');
  const isCut = kept.length < lines.join('\n').trimEnd().length || content.trimEnd().length > 2 * chars;
  return isCut ? `${kept}…` : kept;
}

function whatWentWrong({ ending, error }: Run): Part[] {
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

function describeCall({ number, test, run }: Failure): Reply {
  const start = [
    `Test ${testLabel(test, number)}: `,
    inline(clipped(test.input.text)),
    ' should give ',
    inline(clipped(test.expected)),
  ];
  if (run.ending !== 'finished') return [text(...start, ', but your code ', ...whatWentWrong(run))];
  const printedInstead = run.printed?.trim() && ['None', 'null', ''].includes(run.output);
  const note = printedInstead ? ' It printed something, but the test looks only at what the function returns.' : '';
  return [text(...start, ', but yours gave ', inline(clipped(run.output) || 'nothing'), `.${note}`)];
}

function withBlanksShown(output: string): string {
  return output.replaceAll(' ', '·').replaceAll('\t', '→').replaceAll('\n', '↵\n').replace(/\n$/, '');
}

/** Drops the lines that are right, if that is what it takes to bring the first wrong one into view. */
function fromFirstDifference(expected: string, actual: string): { skipped: number; expected: string; actual: string } {
  const [want, got] = [expected.split('\n'), actual.split('\n')];
  const differs = Math.max(
    0,
    want.findIndex((line, i) => line.trimEnd() !== got[i]?.trimEnd()),
  );
  const skipped = differs >= SHOWN_LINES || want.slice(0, differs + 1).join('\n').length > SHOWN_CHARS ? differs : 0;
  return { skipped, expected: want.slice(skipped).join('\n'), actual: got.slice(skipped).join('\n') };
}

function describeInput({ number, test }: Failure): Reply {
  const { input } = test;
  const block = (content: string) => codeBlock(clipped(content.trimEnd()));
  if (input.kind === 'snippet') {
    const typed = input.stdin.trim() ? [text('with this input:'), block(input.stdin)] : [];
    return [text(`Test ${testLabel(test, number)} runs this after your code:`), block(input.text), ...typed];
  }
  return input.text.trim()
    ? [text(`Test ${testLabel(test, number)} gives your program this input:`), block(input.text)]
    : [text(`Test ${testLabel(test, number)} has no input.`)];
}

/** A validator may accept many outputs, so there is no first wrong line to point at. */
function describeJudged(failure: Failure): Reply {
  const { test, run } = failure;
  const start = [...describeInput(failure), text('One right output is:'), codeBlock(clipped(test.expected.trimEnd()))];
  if (run.ending !== 'finished') return [...start, text('But your program ', ...whatWentWrong(run))];
  const printed = run.output.trim()
    ? [text('Yours printed:'), codeBlock(clipped(run.output.trimEnd()))]
    : [text('Yours printed nothing.')];
  const message = run.verdict && 'message' in run.verdict ? run.verdict.message : '';
  return [...start, ...printed, ...(message ? [text('The checker says: ', inline(clipped(message)))] : [])];
}

function describeOutput(failure: Failure, problem: Problem): Reply {
  const { test, run } = failure;
  const given = describeInput(failure);
  const { skipped, expected, actual } = fromFirstDifference(test.expected, run.ending === 'finished' ? run.output : '');
  const invisible =
    run.ending === 'finished' &&
    problem.compare !== 'tokens' &&
    expected.replace(/\s/g, '') === actual.replace(/\s/g, '');
  const shown = (output: string): Reply => [codeBlock(clipped(invisible ? withBlanksShown(output) : output.trimEnd()))];
  const wanted = [
    text(skipped > 0 ? `From line ${skipped + 1} on, it should print:` : 'It should print:'),
    ...shown(expected),
  ];
  if (run.ending !== 'finished') return [...given, ...wanted, text('But your program ', ...whatWentWrong(run))];
  if (actual === '')
    return [...given, ...wanted, text(skipped > 0 ? 'Yours stopped before that line.' : 'Yours printed nothing.')];
  const legend = invisible
    ? [text('Only the spacing differs. Here · is a space, → a tab and ↵ the end of a line.')]
    : [];
  return [...given, ...wanted, text('Yours printed:'), ...shown(actual), ...legend];
}

/** A failing public test: its input, what it expects, and what the program did. */
export function describeFailure(failure: Failure, problem: Problem): Reply {
  if (problem.validator) return describeJudged(failure);
  return failure.test.input.kind === 'call' ? describeCall(failure) : describeOutput(failure, problem);
}
