/** From a format's files to a checked hint, in the real sandbox. */
import { describe, expect, it, onTestFinished } from 'vitest';
import { openSandbox } from '../../../sandboxes/index.js';
import { type Language, SandboxError } from '../../../sandboxes/sandbox.js';
import { plainText } from '../../common/reply.js';
import { exerciseOf, request } from '../../diagnosis/search/testing/requests.js';
import { describeFailure } from '../../hints/failure.js';
import { type Grade, grade } from '../../problem/grading/grade.js';
import type { Problem } from '../../problem/problem.js';
import type { Files } from '../../testing/course.js';
import { checkProblem } from '../check.js';
import { assemble, prepare } from '../prepare.js';
import type { ProblemSource } from '../read-problem.js';
import { KATTIS_CURRENT, KATTIS_LEGACY, MEAN, question, quiz, read, SPLIT, SQR } from './testing/samples.js';

async function load(files: Files) {
  const source = (await read(files)).problems[0] as ProblemSource;
  const sandbox = await openSandbox(source.language);
  onTestFinished(() => sandbox.close());
  return { sandbox, problem: assemble(source, await prepare(sandbox, source)) };
}

const told = (problem: Problem, graded: Grade): string =>
  graded.mask && graded.failure ? plainText(describeFailure(graded.failure, problem)) : '';

it('mends a program within a tolerance, and leaves its rounding and letter case alone', async () => {
  const { problem } = await load(KATTIS_LEGACY);
  const own = MEAN.replace('"Mean", sum(values) / len(values)', '"mEAN", round(sum(values) / len(values), 4)');
  const { grade: graded, repair } = await request(await exerciseOf(problem), own.replace(' / ', ' // '));
  expect(graded.mask).toBe('010');
  expect(repair?.fix).toBe(own);
});

it('takes the next accepted solution as the reference when the first does not run', async () => {
  const { problem } = await load({ ...KATTIS_LEGACY, 'mean/submissions/accepted/a.py': 'print "Python 2"\n' });
  expect(problem.reference).toBe(MEAN);
});

describe("a problem's own validator", () => {
  const OTHER = 'n = int(input())\nprint(1, n - 1)\n';

  it('judges grading, screening and the guard, so a fix need not print what the reference does', async () => {
    const exercise = await exerciseOf((await load(KATTIS_CURRENT)).problem);
    expect(exercise.problem.tests[0]).toMatchObject({ expected: '2 3\n', answer: 'possible\n' });
    // The reference prints "0 1" for 1, which the validator rejects.
    const inputs = exercise.index.extraTests.map(({ input }) => Number(input.text));
    expect(inputs).toContain(3);
    expect(inputs).not.toContain(1);

    const { grade: graded, repair } = await request(exercise, OTHER.replace('n - 1', 'n + 1'));
    expect(graded.mask).toBe('000');
    expect(told(exercise.problem, graded)).toMatch(/One right output.*2 3.*1 6.*checker says.*They do not add up/s);
    expect(repair?.fix).toBe(OTHER);
  });

  it("fails as the sandbox does, and not as the student's mistake", async () => {
    const { sandbox, problem } = await load(KATTIS_CURRENT);
    const fault = await grade(sandbox, problem, 'print("two")').catch((error) => error);
    expect(fault).toBeInstanceOf(SandboxError);
    expect(fault.message).toMatch(/Judge error.*sample\/1.*ValueError/);
    expect((await checkProblem(sandbox, problem, [])).findings).toMatchObject([{ kind: 'judge-error' }]);
  });

  it('may be compiled, and must compile and exit with 42 or 43', async () => {
    const inC = (status: string) => ({
      ...KATTIS_CURRENT,
      'split/output_validator/check.py': null,
      'split/output_validator/codes.h': `#define ACCEPTED ${status}\n`,
      'split/output_validator/check.c': `#include <stdio.h>\n#include "codes.h"\nint main(int argc, char **argv) {
        int n, a, b;
        fscanf(fopen(argv[1], "r"), "%d", &n);
        return scanf("%d %d", &a, &b) == 2 && a + b == n ? ACCEPTED : 43;
      }`,
    });
    const { sandbox, problem } = await load(inC('42'));
    expect((await grade(sandbox, problem, SPLIT.replace('n - half', 'half'))).mask).toBe('011');
    await expect(load(inC('0'))).rejects.toThrow(/split: Judge error.*exit status 0/);
    await expect(load(inC('nothing'))).rejects.toThrow(/does not compile.*nothing/);
  });
});

const BRACED = 'int sqr(int n) {\n    return n * n;\n}\n';

it.for<[Language, string, string, (call: string) => string]>([
  ['python', 'python3', SQR, (call) => `print(${call})`],
  ['c', 'c_function', BRACED, (call) => `printf("%d\\n", ${call})`],
  ['java', 'java_method', BRACED, (call) => `System.out.println(${call});`],
])('%s: mends a function that CodeRunner tests by printing', async ([language, type, answer, show]) => {
  const cases: [string, string, string?][] = [
    [show('sqr(7)'), '49'],
    [show('sqr(2)'), '4', 'HIDE'],
    [`${language === 'python' ? 'x = -5\n' : 'int x = -5;\n'}${show('sqr(x)')}`, '25'],
  ];
  const exercise = await exerciseOf((await load({ 'a.xml': quiz(question('sqr', type, answer, cases)) })).problem);
  expect(exercise.index.extraTests.length).toBeGreaterThan(0);
  for (const { input } of exercise.index.extraTests) expect(input.text.replace(/-?\d+/, '7')).toBe(show('sqr(7)'));

  const { grade: graded, repair } = await request(exercise, answer.replace('*', '+'));
  expect(graded).toMatchObject({ mask: '010', failure: { run: { output: '14\n' } } });
  expect(repair?.fix).toBe(answer);
});

it("gives CodeRunner's test code its standard input, echoed where the type says so", async () => {
  const answer = 'def greet():\n    print("Hi", input("Name? "))\n';
  const { sandbox, problem } = await load({
    'a.xml': quiz(question('greet', 'python3_w_input', answer, [['greet()', 'Name? Jo\nHi Jo', 'SHOW', 'Jo']])),
  });
  const graded = await grade(sandbox, problem, `${answer}print("stray")\n`);
  expect(told(problem, graded)).toMatch(/runs this after your code.*greet\(\).*with this input.*Jo.*stray/s);
});
