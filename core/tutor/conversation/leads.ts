/** The sentences that open the answer to a student's words. None tells more than the `tests` rung does. */
import { inline, listed, type Reply, say } from '../../common/index.js';
import type { Diagnosis } from '../../diagnosis/index.js';
import { type Problem, passesAll, testLabel, testLabels } from '../../problem/index.js';
import { meaningOf } from '../words/error-meanings.js';
import type { Question } from '../words/question.js';
import type { Complaint, HintTopic } from '../words/topic.js';

/** Tests that are named one by one. With more, the count says it better. */
const MAX_NAMED = 6;

/** How a program was seen to fail, and a sentence on it that goes on from "it". */
interface Sighting {
  kind: Complaint | 'passes' | 'unknown';
  clause: string;
}

function onPublicTest({ grade, faultLine }: Diagnosis): Sighting | undefined {
  if (grade.mask === null || !grade.failure) return undefined;
  const { test, number, run } = grade.failure;
  const on = `on test ${testLabel(test, number)}`;
  const line = run.error?.line ?? faultLine;
  if (run.ending === 'crashed') return { kind: 'crash', clause: `crashes ${on}${line ? `, at line ${line}` : ''}` };
  if (run.ending === 'memory') return { kind: 'crash', clause: `runs out of memory ${on}` };
  if (run.ending === 'output') return { kind: 'slow', clause: `prints without end ${on}` };
  if (run.ending !== 'finished') return { kind: 'slow', clause: `runs out of time ${on}` };
  return run.output.trim() === ''
    ? { kind: 'no-output', clause: `runs to its end ${on}, but gives no output` }
    : { kind: 'wrong-output', clause: `runs to its end ${on}, but gives the wrong answer` };
}

const ON_HIDDEN_TEST: Record<string, Sighting> = {
  crash: { kind: 'crash', clause: 'crashes on a hidden test' },
  slow: { kind: 'slow', clause: 'runs out of time on a hidden test' },
  wrong: { kind: 'wrong-output', clause: 'runs to its end on a hidden test, but gives the wrong answer' },
};

function sightingOf(diagnosis: Diagnosis): Sighting {
  const { grade, symptom } = diagnosis;
  if (grade.mask === null) return { kind: 'compile', clause: 'stops at an error in its text, before any test runs' };
  if (passesAll(grade.mask)) return { kind: 'passes', clause: 'passes every test' };
  const hidden = symptom && ON_HIDDEN_TEST[symptom.kind];
  return onPublicTest(diagnosis) ?? hidden ?? { kind: 'unknown', clause: 'fails only hidden tests' };
}

const NOT_SEEN: Record<Complaint, string> = {
  crash: 'I did not see that crash',
  slow: 'I did not see it run out of time',
  compile: 'It compiles for me',
  'no-output': 'I saw something else',
  'wrong-output': 'I saw something else',
  forbidden: 'That message is not from my tests, so I cannot tell what it refers to',
};

function onComplaint(complaint: Complaint, diagnosis: Diagnosis): Reply {
  const { kind, clause } = sightingOf(diagnosis);
  if (kind === complaint) return say(`I see that too: it ${clause}.`);
  return say(kind === 'unknown' ? `Your code ${clause}.` : `${NOT_SEEN[complaint]}. When I run it, it ${clause}.`);
}

function failingTests({ tests }: Problem, { grade }: Diagnosis): Reply {
  if (grade.mask === null) return [];
  const numbers = [...grade.mask].flatMap((mark, i) => (mark === '1' || grade.skipped?.includes(i + 1) ? [] : [i + 1]));
  if (numbers.length === 0) return [];
  const labels = testLabels(tests, numbers);
  const which = labels.length > MAX_NAMED ? `${labels.length} tests` : `Tests ${listed(labels)}`;
  const hidden = numbers.filter((number) => !tests[number - 1]?.public && number !== grade.failure?.number).length;
  if (numbers.length === 1)
    return say(`Test ${labels[0]} fails.${hidden ? ' It is hidden, so I cannot show it.' : ''}`);
  const share = hidden === numbers.length ? 'They are' : hidden === 1 ? 'One is' : `${hidden} of them are`;
  return say(`${which} fail.${hidden ? ` ${share} hidden, and I cannot show a hidden test.` : ''}`);
}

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
  const { kind, clause } = sightingOf(diagnosis);
  const seen = withCode || kind === 'passes' ? [] : say(`When I run your code, it ${clause}.`);
  switch (topic) {
    case 'more':
    case 'where':
      return [];
    case 'confused':
      return isRepeat ? say('Here it is again. Follow the failing input through it on paper, a step at a time.') : [];
    case 'trace':
      return isRepeat ? NO_TRACE : [];
    case 'why':
    case 'trouble':
      return seen;
    case 'unsure':
      return withCode ? [] : [...say('I am not sure what you mean, so here is what I know of your code.'), ...seen];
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
      return onComplaint(topic, diagnosis);
  }
}

export function leadFor(topic: HintTopic, { error }: Question, occasion: Occasion): Reply {
  const meaning = error ? say(meaningOf(error, occasion.problem.language)) : [];
  return [...meaning, ...onTopic(topic, occasion)];
}

export const TO_CALL_A_TA = say('If this does not get you going, send ', inline('ta'), ' to pass it to a TA.');
export const OTHER_COMMANDS = say('For all else that I can do, send ', inline('commands'), '.');
export const THANKED = say('You are welcome. Send your code whenever you want it run.');
export const NOTED = say('All right. Send your code whenever you want it run.');
export const PICTURE = say('I cannot read pictures. Paste the code or the error as text, or attach the source file.');

/** For words that were not understood. Staff read them in the log. */
export function notUnderstood(problem: string, canCallTa: boolean): Reply {
  const offers = ['why', 'where', 'which test fails', 'more help', ...(canCallTa ? ['a TA'] : []), 'commands'];
  return say(
    'Sorry, I did not understand that, so I have noted it for the course staff. I can run new code, or tell you about your code for ',
    inline(problem),
    '. Try ',
    ...offers.flatMap((offer, i) => [i === 0 ? '' : i === offers.length - 1 ? ' or ' : ', ', inline(offer)]),
    '.',
  );
}
