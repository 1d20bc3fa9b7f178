/** A CodeRunner question is graded and shown as Moodle would, in the real sandbox. */
import { describe, expect, it, onTestFinished } from 'vitest';
import { openSandbox } from '../../../sandboxes/index.js';
import { plainText } from '../../common/reply.js';
import { describeSkipped } from '../../course/imports/read-source.js';
import { importInto, question, quiz, read, SQR } from '../../course/imports/testing/samples.js';
import { assemble, prepare } from '../../course/prepare.js';
import type { ProblemSource } from '../../course/read-problem.js';
import { mendCompileErrors } from '../../diagnosis/compile/mend.js';
import { testsRung } from '../../hints/results.js';
import { temporaryFolder } from '../../testing/course.js';
import { grade } from './grade.js';

const BRACED = 'int sqr(int n) {\n    return n * n;\n}\n';

async function load(xml: string) {
  const source = (await read({ 'quiz.xml': quiz(xml) })).problems[0] as ProblemSource;
  const sandbox = await openSandbox(source.language);
  onTestFinished(() => sandbox.close());
  const problem = assemble(source, await prepare(sandbox, source));
  const told = async (code: string) => plainText(testsRung(problem, code, await grade(sandbox, problem, code)));
  return { sandbox, problem, told };
}

/** Sets an attribute of each test in turn. */
function withEach(xml: string, attribute: string, values: string): string {
  let next = 0;
  return xml.replaceAll(`${attribute}="0"`, () => `${attribute}="${values[next++]}"`);
}

describe('which tests a student sees', () => {
  const squares = (...displays: string[]) =>
    question(
      'sqr',
      'python3',
      SQR,
      displays.map((display, i) => [`print(sqr(${101 + i}))`, `${(101 + i) ** 2}`, display]),
    );
  const shown = async (xml: string) =>
    (await read({ 'quiz.xml': quiz(xml) })).problems[0]?.tests.map((test) => test.shownAfter ?? test.public);

  it('follows the display of a failed test, in old exports too', async () => {
    expect(await shown(squares('SHOW', 'HIDE', 'HIDE_IF_FAIL', 'HIDE_IF_SUCCEED'))).toEqual([true, false, false, true]);
    expect(await shown(squares('').replace('mark=', 'hidden="1" mark='))).toEqual([false]);
  });

  it('leaves out a precheck test only where Moodle does', async () => {
    const xml = withEach(squares('SHOW', 'HIDE'), 'testtype', '10');
    expect(await shown(xml)).toEqual([true, false]);
    expect(await shown(xml.replace('<testcases>', '<precheck>3</precheck>$&'))).toEqual([false]);
  });

  it('never hides an example, or shows a hidden test, because of "Hide rest if fail"', async () => {
    const xml = withEach(squares('SHOW', 'HIDE', 'SHOW', 'SHOW', 'HIDE'), 'hiderestiffail', '11000');
    expect(await shown(withEach(xml, 'useasexample', '00010'))).toEqual([true, false, [1, 2], true, false]);
  });

  it('hides the rest only while that test fails', async () => {
    const { told } = await load(withEach(squares('HIDE', 'SHOW'), 'hiderestiffail', '10'));
    expect(await told('def sqr(n):\n    return n\n')).toMatch(/^\D*0 of 2 tests\.\nOnly hidden tests fail\D*$/);
    expect(await told('def sqr(n):\n    return n * 101\n')).toMatch(/1 of 2.*sqr\(102\).*10404.*10302/s);
  });

  it('keeps what a program saw of a hidden test out of one that it has unlocked', async () => {
    const cases: [string, string, string][] = [
      ['printf("%d", sqr(1))', '1', 'SHOW'],
      ['printf("%d", sqr(7351))', '54037201', 'HIDE'],
      ['printf("%d", sqr(3))', '9', 'SHOW'],
    ];
    const { told } = await load(withEach(question('sqr', 'c_function', BRACED, cases), 'hiderestiffail', '100'));
    const keeping = `int sqr(int n) {
      FILE *kept = fopen("/tmp/kept", n > 3 ? "w" : "r");
      if (kept && n > 3) fprintf(kept, "%d", n);
      if (kept && n == 3 && fscanf(kept, "%d", &n) != 1) n = 0;
      return n;
    }`;
    expect(await told(keeping)).toMatch(/sqr\(3\).*Yours printed:\s+3$/s);
  });
});

const C_CALL = 'printf("%d", sqr(3))';
const JAVA_CALL = 'System.out.println(sqr(3))';

it.for([
  ['c_function', C_CALL, `${BRACED}int main() {\n    return sqr(0);\n}\n`, /Line 4: There is already a "main"/],
  ['c_function', C_CALL, `${BRACED}int main(int n, char **words) {}\n`, /Line 4: There is already a "main"/],
  [
    'cpp_function',
    'cout << sqr(3)',
    `${BRACED}int main(int n, char **words) {}\n`,
    /Line 4: There is already a "main"/,
  ],
  ['java_method', JAVA_CALL, `${BRACED}public static void main(String[] a) {}\n`, /Line 4: There is already a "main"/],
  [
    'java_method',
    JAVA_CALL,
    `public class A {\n${BRACED.replace(/^(?=.)/gm, '  ')}}\n`,
    /"sqr", because it is inside a class/,
  ],
] as const)("%s: refuses what does not fit Moodle's template, and mends it (%#)", async ([type, call, code, says]) => {
  const { sandbox, problem } = await load(question('sqr', type, BRACED, [[call, '9']]));
  const graded = await grade(sandbox, problem, code);
  expect(plainText(testsRung(problem, code, graded))).toMatch(says);
  const diagnostics = graded.mask === null ? graded.diagnostics : [];
  const mended = await mendCompileErrors(sandbox, problem, code, diagnostics, Number.POSITIVE_INFINITY);
  expect(mended).toMatchObject({ code: BRACED, grade: { mask: '1' } });
});

it('imports nothing for a Java method, and lets it import nothing', async () => {
  const { told } = await load(question('sqr', 'java_method', BRACED, [[JAVA_CALL, '9']]));
  const using = (list: string) => `int sqr(int n) {\n    return ${list}.of(n * n).get(0);\n}\n`;
  expect(await told(using('java.util.List'))).toContain('The test passes');
  expect(await told(using('List'))).toMatch(/Line 2: .*"List"/);
  expect(await told(`import java.util.List;\n${using('List')}`)).toMatch(/Line 1: .*an import is not allowed/);
});

describe('a question that Rung cannot use', () => {
  const ask = (name: string, more = '', test = 'print(sqr(3))') => question(name, 'python3', SQR, [[test, '9']], more);

  it('is skipped by name, and the rest are read', async () => {
    const source = await read({
      'quiz.xml': quiz(
        ask('Text', '', 'print(len(__student_answer__))'),
        ask('Slow', '<cputimelimitsecs>soon</cputimelimitsecs>'),
        ask('Twice', '<testcases/>'),
        question('Flags', 'c_function', BRACED, [[C_CALL, '9']], '<sandboxparams>{</sandboxparams>'),
        ...['Sqr', 'Sqr', 'Sqr 2'].map((name) => ask(name)),
        ask('Sqr', '<idnumber>q1</idnumber>'),
      ),
    });
    expect(source.problems.map(({ id }) => id)).toEqual(['sqr', 'sqr-2', 'sqr-2-2', 'q1']);
    expect(describeSkipped(source.skipped).join('\n')).toMatch(/"Text".*__student_answer__.*"Slow".*"Flags"/s);
  });

  it('is skipped if its own answer fails here, unless it was asked for', async () => {
    const flagged = '<sandboxparams>{"compileargs": ["-std=c1"]}</sandboxparams>';
    const files = {
      'quiz.xml': quiz(
        ask('Wrong', '', 'print(sqr(4))'),
        question('Flags', 'c_function', BRACED, [[C_CALL, '9']], flagged),
        ask('Sound'),
      ),
    };
    expect(await importInto(temporaryFolder(), files)).toMatchObject({
      problems: [{ problem: { id: 'sound' } }],
      skipped: [expect.stringMatching(/"Flags".*-std=c1/), expect.stringMatching(/"Wrong".*fails test 1/)],
    });
    await expect(importInto(temporaryFolder(), files, { problems: ['wrong', 'sound'] })).rejects.toThrow('"Wrong"');
  });
});
