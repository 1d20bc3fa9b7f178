/** From `location` on: a made-up input that shows the bug, or where the time of a slow program goes. */
import type { Input } from '../../sandboxes/sandbox.js';
import { codeBlock, inline, type Part, type Reply, say, text } from '../common/index.js';
import type { Diagnosis, Example, Hotspot } from '../diagnosis/index.js';
import { describeInput, failureKind, type Problem } from '../problem/index.js';
import { describeCall } from './failures/calls.js';
import { isLeak, whatWentWrong } from './failures/ending.js';
import { describeSurroundings, hasSurroundings } from './failures/given.js';
import { compareOutputs } from './failures/outputs.js';

/** Characters of an input or output that can stand in a sentence. */
const INLINE_CHARS = 40;

function inSentence(content: string): Part | null {
  const line = content.trimEnd();
  return line.length <= INLINE_CHARS && /^\S[^\n]*$/.test(line) ? inline(line) : null;
}

/** Null if a result needs a block of its own, or a note on how it differs. */
function inOneSentence(problem: Problem, { input, expected, run }: Example): Part[] | null {
  const [wanted, printed] = [inSentence(expected), inSentence(run.output)];
  if (!wanted || isLeak(run) || problem.validator || input.written || input.status) return null;
  if (run.ending !== 'finished') return ['It should print ', wanted, ', but it ', ...whatWentWrong(run)];
  if (failureKind({ input, expected }, run, problem) !== 'wrong') return null;
  if (run.output.trim() === '') return ['It should print ', wanted, ', but yours printed nothing.'];
  return printed ? ['It should print ', wanted, ', but yours printed ', printed, '.'] : null;
}

function describeExample(problem: Problem, example: Example): Reply {
  const { input, run } = example;
  const compared = { test: example, run };
  if (input.kind === 'call') return describeCall({ subject: ['I made up a test'], runs: '' }, input, compared, problem);
  if (hasSurroundings(input)) {
    const typed = input.text.trim()
      ? [text('I made up a test, with this input:'), codeBlock(input.text.trimEnd())]
      : null;
    return [
      ...(typed ?? say('I made up a test.')),
      ...describeSurroundings(input),
      ...compareOutputs(compared, problem),
    ];
  }

  const what = input.kind === 'stdin' ? 'an input' : 'a test';
  const [short, result] = [inSentence(input.text), inOneSentence(problem, example)];
  const given = input.text.trim() === '' ? ['I ran it with no input.'] : short && [`I made up ${what}: `, short, '.'];
  if (given && result) return say(...given, ' ', ...result);
  return [
    ...(given ? [text(...given)] : [text(`I made up ${what}:`), codeBlock(input.text.trimEnd())]),
    ...(result ? [text(...result)] : compareOutputs(compared, problem)),
  ];
}

function describeCount(sentence: string, input: Input): Reply {
  const given = describeInput(input);
  const short = inSentence(given);
  if (given.trim() === '') return say(`${sentence}.`);
  if (short) return say(`${sentence} for `, input.kind === 'stdin' ? 'the input ' : '', short, '.');
  return [text(`${sentence} for this input:`), codeBlock(given.trimEnd())];
}

function describeHotspot({ kind, line, measured }: Hotspot): Reply {
  const place = kind === 'loop' ? `The busiest loop is on line ${line}` : `The busiest function is on line ${line}`;
  if (!measured) return say(`${place}.`);
  const times = `${measured.count.toLocaleString('en')} times`;
  return describeCount(`${place}: it ${kind === 'loop' ? 'goes round' : 'is called'} ${times}`, measured.input);
}

/** Nothing if the failing public test, which the lowest rung has shown, serves as the example. */
export function showExample(problem: Problem, { example, symptom, grade }: Diagnosis): Reply {
  if (symptom?.kind === 'slow' && symptom.hotspot) return describeHotspot(symptom.hotspot);
  if (!example) return [];
  const hidden = grade.mask === null || grade.failure ? undefined : grade.hidden;
  const isUnlike = hidden?.length && !hidden.includes(failureKind(example, example.run, problem));
  return [...describeExample(problem, example), ...(isUnlike ? say('The hidden tests fail in another way.') : [])];
}
