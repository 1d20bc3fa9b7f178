/** The `tests` rung: how the tests went. */
import { type Reply, text } from '../common/index.js';
import { type Diagnosis, explainDiagnostic } from '../diagnosis/index.js';
import { countPassed, type Grade, type Mask, type Problem, passesAll } from '../problem/index.js';
import { excerpt, linesOf } from './excerpt.js';
import { describeFailure } from './failure.js';

/** Tests shown as a row of marks. With more, the count says it better. */
const MAX_MARKS = 40;

export function marks(mask: Mask, skipped: readonly number[] = []): string {
  const markOf = (mark: string, test: number) => (mark === '1' ? '✅' : skipped.includes(test + 1) ? '⬜' : '❌');
  return mask.length > MAX_MARKS ? '' : `${[...mask].map(markOf).join('')} `;
}

/** The mask and one failing public test, or the first compiler error, or the news that every test passes. */
export function testsRung(problem: Problem, code: string, grade: Grade, faulty = false): Reply {
  if (grade.mask === null) {
    const [first] = grade.diagnostics;
    const { line, explanation } = first
      ? explainDiagnostic(problem.language, first, code)
      : { line: null, explanation: '' };
    const known = line !== null && linesOf(code)[line - 1]?.trim();
    const opening =
      problem.language === 'python' ? 'Python cannot read your code yet' : 'Your code does not compile yet';
    return [
      text(`${opening}, so no test has run.`),
      text(`${line === null ? '' : `Line ${line}: `}${explanation}`),
      ...(known ? [excerpt(code, [line])] : []),
    ];
  }
  const { mask, failure, skipped } = grade;
  if (skipped) {
    const count = `It passes ${countPassed(mask)} of the ${mask.length - skipped.length} that I ran.`;
    return [
      text(
        `${marks(mask, skipped)}Your code takes so long that I left out ${skipped.length} of the ${mask.length} tests. ${count}`,
      ),
      ...(failure ? describeFailure(failure, problem) : []),
    ];
  }
  if (passesAll(mask))
    return [
      text(
        `${marks(mask)}${mask.length === 1 ? 'The test passes' : `All ${mask.length} tests pass`}.${faulty ? '' : ' Well done!'}`,
      ),
    ];
  const count = text(`${marks(mask)}Your code passes ${countPassed(mask)} of ${mask.length} tests.`);
  if (failure) return [count, ...describeFailure(failure, problem)];
  return [
    count,
    text(
      'Only hidden tests fail, so I cannot show you one. Read the problem again: which unusual inputs have you not tried?',
    ),
  ];
}

/** The test results, with the kind of failure and the line of a crash. */
export function results(problem: Problem, code: string, { grade, finding, faultLine }: Diagnosis): Reply {
  const crash = faultLine ? [text(`The first thing that goes wrong is on line ${faultLine}.`)] : [];
  return [...testsRung(problem, code, grade, finding !== null), ...crash];
}
