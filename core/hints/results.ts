/** The `tests` rung: how the tests went. */
import type { Diagnostic } from '../../sandboxes/sandbox.js';
import { inline, listed, type Reply, say, text } from '../common/index.js';
import { type Diagnosis, explainDiagnostic, type Symptom } from '../diagnosis/index.js';
import { countPassed, type FailureKind, type Grade, type Mask, type Problem, passesAll } from '../problem/index.js';
import { clipped } from './clip.js';
import { excerpt, linesOf } from './excerpt.js';
import { describeFailure, testName } from './failure.js';
import { fileCalled, whichFile } from './which-file.js';

/** Tests shown as a row of marks. With more, the count says it better. */
const MAX_MARKS = 40;

/** Each goes on from "it" or "your code". */
export const FAILURE_WORDS: Record<FailureKind, string> = {
  wrong: 'gives a wrong answer',
  spacing: 'prints the right text with the wrong spaces or line ends',
  case: 'prints the right text with the wrong capital letters',
  crashed: 'crashes',
  time: 'takes too long',
  memory: 'uses too much memory',
  output: 'prints far too much',
};

const SYMPTOMS: Record<Symptom['kind'], string> = {
  slow: 'It was right on every input that it finished, so it looks correct, but too slow for large inputs.',
  prompt: 'It prints a prompt for the input, and the tests count that as output.',
  unread: 'It never reads its input.',
};

/** A grade that an earlier release stored has no kinds. */
function hiddenFailures(kinds: readonly FailureKind[] = []): string {
  const ways = kinds.map((kind) => FAILURE_WORDS[kind]);
  if (ways.length === 0) return 'Only hidden tests fail.';
  return `Only hidden tests fail: your code ${listed(ways)}${ways.length > 1 ? ', depending on the test' : ''}.`;
}

export function marks(mask: Mask, skipped: readonly number[] = []): string {
  const markOf = (mark: string, test: number) => (mark === '1' ? '✅' : skipped.includes(test + 1) ? '⬜' : '❌');
  return mask.length > MAX_MARKS ? '' : `${[...mask].map(markOf).join('')} `;
}

/** The text of another file that the student may read: one of their own, a given one, or the public tests. */
function textOfFile({ settings, suites }: Problem, file: string): string {
  const files = [...(settings.files ?? []), ...((suites?.shown ?? suites?.all)?.tests ?? [])];
  return files.find(({ name }) => name === file || name.endsWith(`/${file}`))?.text ?? '';
}

function describeDiagnostic(
  problem: Problem,
  code: string,
  diagnostic: Diagnostic,
  ownFile: string | undefined,
): Reply {
  const { file } = diagnostic;
  const source = file === undefined ? code : textOfFile(problem, file);
  const { line, explanation } = explainDiagnostic(problem.language, diagnostic, source);
  const lines = line !== null && linesOf(source)[line - 1]?.trim() ? [excerpt(source, [line])] : [];
  if (file === undefined)
    return line === null
      ? say(explanation)
      : [text(`Line ${line}`, ...whichFile('of', ownFile), `: ${explanation}`), ...lines];
  const isTest = problem.suites?.all.tests.some(({ name }) => name === file || name.endsWith(`/${file}`));
  return [
    text(line === null ? 'In ' : `Line ${line} of `, inline(clipped(file, 80)), `: ${explanation}`),
    ...lines,
    ...(isTest ? say('That is one of the tests, so your code must fit it. Compare the names and types.') : []),
  ];
}

/** A unit test's name says what it is about, and a row of marks does not. But one name can take two lines of a phone. */
function alsoFailing({ tests }: Problem, mask: Mask, shown: number): Reply {
  const names = tests.flatMap((test, at) =>
    test.unit && test.public && mask[at] === '0' && at + 1 !== shown ? testName(test, at + 1) : [],
  );
  const [first, second] = names;
  if (!first) return [];
  const rest = names.length > 2 ? [` and ${names.length - 1} more`] : second ? [' and ', second] : [];
  return say('Also failing: ', first, ...rest, '.');
}

/** What is known beyond the grade: the file that `code` is, among several, and whether a fault was found. */
type Known = Partial<Pick<Diagnosis, 'file' | 'finding'>>;

/** The mask and one failing public test, or the first compiler error, or the news that every test passes. */
export function testsRung(problem: Problem, code: string, grade: Grade, { file, finding }: Known = {}): Reply {
  if (grade.mask === null) {
    const opening =
      problem.language === 'python' ? 'Python cannot read your code yet' : 'Your code does not compile yet';
    const [first] = grade.diagnostics;
    return [text(`${opening}, so no test has run.`), ...(first ? describeDiagnostic(problem, code, first, file) : [])];
  }
  const { mask, failure, skipped } = grade;
  const whose =
    file !== undefined && failure?.run.error?.line && !failure.run.error.elsewhere
      ? say('That line is in ', fileCalled(file), '.')
      : [];
  const shown = failure ? [...describeFailure(failure, problem), ...whose] : [];
  if (skipped) {
    const count = `It passes ${countPassed(mask)} of the ${mask.length - skipped.length} that I ran.`;
    return [
      text(
        `${marks(mask, skipped)}Your code takes so long that I left out ${skipped.length} of the ${mask.length} tests. ${count}`,
      ),
      ...shown,
    ];
  }
  if (passesAll(mask))
    return [
      text(
        `${marks(mask)}${mask.length === 1 ? 'The test passes' : `All ${mask.length} tests pass`}.${finding ? '' : ' Well done!'}`,
      ),
    ];
  const count = text(`${marks(mask)}Your code passes ${countPassed(mask)} of ${mask.length} tests.`);
  if (failure) return [count, ...shown, ...alsoFailing(problem, mask, failure.number)];
  return [count, text(hiddenFailures(grade.hidden))];
}

/** What the diagnosis knows of the kind of failure, beyond the grade. */
function kindOfFailure({ grade, symptom, example, faultLine, file }: Diagnosis): Reply {
  const where = whichFile('of', file);
  const said = symptom ? say(SYMPTOMS[symptom.kind]) : [];
  if (faultLine)
    return [text(`I saw a fault on line ${faultLine}`, ...where, ' as it ran. Its cause may lie earlier.'), ...said];
  const crashesUnseen = grade.mask !== null && !grade.failure && grade.hidden?.includes('crashed');
  if (!crashesUnseen || example?.run.ending !== 'crashed' || !example.faultLine) return said;
  // A sanitizer's line is that of the first fault, and the crash may come later.
  const happens = example.run.error?.line ? 'it crashed' : 'I saw a fault';
  return [text(`On an input that I made up, ${happens} on line ${example.faultLine}`, ...where, '.'), ...said];
}

/** The test results, with the kind of failure and the line of a crash. */
export function results(problem: Problem, code: string, diagnosis: Diagnosis): Reply {
  return [...testsRung(problem, code, diagnosis.grade, diagnosis), ...kindOfFailure(diagnosis)];
}
