/** The sentences that open the answer to a student's words. None tells more than the `tests` rung does. */
import { inline, type Reply, say } from '../../common/index.js';
import type { Diagnosis } from '../../diagnosis/index.js';
import { FAILURE_WORDS, NOT_UNDERSTOOD, testNames } from '../../hints/index.js';
import {
  type Failure,
  type FailureKind,
  failureKind,
  type Problem,
  passesAll,
  testLabel,
} from '../../problem/index.js';
import { meaningOf } from '../words/error-meanings.js';
import type { HintQuestion } from '../words/question.js';
import type { Complaint, HintTopic } from '../words/topic.js';
import { MAX_NAMED } from './progress.js';

/** One way in which a program was seen to go. It reads as "On {where} it {does}". */
interface Sighting {
  kind: Complaint | 'passes' | 'unknown';
  where: string;
  does: string;
}

const COMPLAINTS: Record<FailureKind, Complaint> = {
  crashed: 'crash',
  memory: 'crash',
  time: 'slow',
  output: 'slow',
  wrong: 'wrong-output',
  spacing: 'wrong-output',
  case: 'wrong-output',
};

const seenAs = (kind: FailureKind) => ({ kind: COMPLAINTS[kind], does: FAILURE_WORDS[kind] });

function onPublicTest(problem: Problem, { test, number, run }: Failure, { faultLine, file }: Diagnosis): Sighting {
  const where = test.unit ? 'the failing test' : `test ${testLabel(test, number)}`;
  if (run.ending === 'finished' && run.output.trim() === '')
    return { kind: 'no-output', where, does: 'ends with no output' };
  const { kind, does } = seenAs(failureKind(test, run, problem));
  const line = run.ending === 'crashed' ? (run.error?.line ?? faultLine) : undefined;
  return { kind, where, does: line ? `${does} at line ${line}${file ? ` of ${file}` : ''}` : does };
}

/** The failing public test first. */
function sightingsOf(problem: Problem, diagnosis: Diagnosis): [Sighting, ...Sighting[]] {
  const { grade } = diagnosis;
  if (grade.mask === null) return [{ kind: 'compile', where: 'my side', does: 'does not compile, so no test runs' }];
  if (passesAll(grade.mask)) return [{ kind: 'passes', where: 'my tests', does: 'gives every right answer' }];
  const [first, ...others] = [
    ...(grade.failure ? [onPublicTest(problem, grade.failure, diagnosis)] : []),
    ...(grade.hidden ?? []).map((kind) => ({ ...seenAs(kind), where: 'a hidden test' })),
  ];
  return [first ?? { kind: 'unknown', where: 'a hidden test', does: 'fails' }, ...others];
}

/** Each goes on from "it", and is said only of a run that is known to have gone another way. */
const DENIALS: Partial<Record<Complaint, string>> = { crash: 'does not crash', slow: 'does not run out of time' };

const OPENINGS: Partial<Record<Complaint, string>> = {
  forbidden: 'That message is not from my tests, so I can only tell you what I saw. ',
  compile: 'It compiles for me. ',
};

function onComplaint(complaint: Complaint, sightings: [Sighting, ...Sighting[]]): Reply {
  const same = sightings.find(({ kind }) => kind === complaint);
  // An answer can be wrong in many ways, so theirs need not be the one that was seen.
  if (same) return say(`${complaint === 'wrong-output' ? 'On' : 'I see that too: on'} ${same.where} it ${same.does}.`);
  const [{ kind, where, does }] = sightings;
  const denial = kind !== 'unknown' && kind !== 'compile' && DENIALS[complaint];
  if (denial) return say(`On ${where} it ${denial}: it ${does}.`);
  return say(`${OPENINGS[complaint] ?? ''}On ${where} it ${does}.`);
}

function failingTests({ tests }: Problem, { grade }: Diagnosis): Reply {
  if (grade.mask === null) return [];
  const numbers = [...grade.mask].flatMap((mark, i) => (mark === '1' || grade.skipped?.includes(i + 1) ? [] : [i + 1]));
  if (numbers.length === 0) return [];
  const names = testNames(tests, numbers);
  const which = numbers.length > MAX_NAMED ? [`${numbers.length} tests`] : ['Tests ', ...names];
  const hidden = numbers.filter((number) => !tests[number - 1]?.public && number !== grade.failure?.number).length;
  if (numbers.length === 1)
    return say('Test ', ...names, ` fails.${hidden ? ' It is hidden, so I cannot show it.' : ''}`);
  const share = hidden === numbers.length ? 'They are' : hidden === 1 ? 'One is' : `${hidden} of them are`;
  return say(...which, ` fail.${hidden ? ` ${share} hidden, and I cannot show a hidden test.` : ''}`);
}

const UNSURE = say(
  `${NOT_UNDERSTOOD.guess}, so here is what I know of your code. `,
  inline('help'),
  ' lists what you can ask.',
);

export const NO_TRACE = say('I have no record of a run to show for that code.');

/** What a lead is about. */
export interface Occasion {
  problem: Problem;
  diagnosis: Diagnosis;
  /** Whether the question came with the code, whose test results follow at once. */
  withCode: boolean;
  /** Whether a hint follows that the student has read before. */
  isRepeat: boolean;
}

function onTopic(topic: HintTopic, { problem, diagnosis, withCode, isRepeat }: Occasion): Reply {
  const sightings = sightingsOf(problem, diagnosis);
  const [{ kind, where, does }] = sightings;
  const seen = withCode || kind === 'passes' ? [] : say(`On ${where} your code ${does}.`);
  switch (topic) {
    case 'more':
    case 'where':
      return [];
    case 'confused':
      return isRepeat ? say('Here it is again, to go through on paper. If it stays unclear, ask a TA.') : [];
    case 'trace':
      return isRepeat ? NO_TRACE : [];
    case 'why':
    case 'trouble':
      return seen;
    case 'unsure':
      return withCode ? [] : [...UNSURE, ...seen];
    case 'tests':
    case 'failing':
      return failingTests(problem, diagnosis);
    case 'check': {
      const verdict = kind === 'passes' ? 'Yes, as far as the tests go.' : 'Not yet.';
      return say(
        verdict,
        withCode ? '' : ' That is the code that you sent last: if you have changed it, send it again.',
      );
    }
    case 'answer':
      return kind === 'passes' ? [] : say('I do not hand out solutions, but I can take you there a step at a time.');
    case 'start':
      return withCode || diagnosis.finding?.cause === 'not-started'
        ? []
        : say('You have made a start, so go on from there.');
    case 'how-to':
      return [
        ...say('I cannot teach that in general or write it for you, but I can go by what your code does.'),
        ...seen,
      ];
    default:
      return onComplaint(topic, sightings);
  }
}

export function leadFor({ topic, error }: HintQuestion, occasion: Occasion): Reply {
  const meaning = error ? say(meaningOf(error, occasion.problem.language)) : [];
  return [...meaning, ...onTopic(topic, occasion)];
}
