import { afterAll, describe, expect, it } from 'vitest';
import { openSandbox } from '../../sandboxes/index.js';
import type { Language, Sandbox } from '../../sandboxes/sandbox.js';
import { plainText } from '../common/reply.js';
import { type Diagnosis, undiagnosed } from '../diagnosis/diagnosis.js';
import type { Repair } from '../diagnosis/search/repair.js';
import { traceExample } from '../diagnosis/tracing/index.js';
import { grade } from '../problem/grading/grade.js';
import { loadLanguage, parse } from '../program/syntax/program.js';
import { problemOf } from '../testing/problems.js';
import { showValues, showWhatHappened } from './values.js';

const sandboxes = new Map<Language, Sandbox>();
afterAll(() => Promise.all([...sandboxes.values()].map((sandbox) => sandbox.close())));

interface Case {
  language?: Language;
  /** A call if it has brackets. */
  input?: string;
  line: number;
  /** The program after the step. */
  step?: string;
  hidden?: boolean;
}

/** What is said of a program that fails its one test, given a finding on the line. */
async function told(code: string, { language = 'python', input = '', line, step, hidden }: Case) {
  await loadLanguage(language);
  const sandbox = sandboxes.get(language) ?? (await openSandbox(language));
  sandboxes.set(language, sandbox);
  const problem = problemOf(language, input.includes('(') ? 'call' : 'stdin', [[input, '99']]);
  for (const test of problem.tests) test.public = !hidden;
  const changes = [{ operation: 'replace', what: 'number', line, ownLine: false }];
  const found: Diagnosis = {
    ...undiagnosed(await grade(sandbox, problem, code), 0),
    finding: { place: { line, within: null }, cause: null, evidence: null },
    repair: step ? ({ step: { code: step, changes } } as Repair) : null,
  };
  const diagnosis = await traceExample({ sandbox, problem }, parse(language, code), found);
  const [values, more] = [showValues, showWhatHappened].map((show) => plainText(show(diagnosis)));
  return { values: values as string, more: more as string, trace: diagnosis.trace };
}

const TOTAL = `def total(xs):
    s = 0
    for i in range(len(xs) - 1):
        if xs[i] > 2:
            s += xs[i]
    return s`;

describe('the values at the place', () => {
  it.each([
    [
      3,
      'total([2, 7])',
      'On test 1, the loop on line 3 goes round once. There `i` is 0, `len(xs)` is 2 and `len(xs) - 1` is 1.',
    ],
    [4, 'total([2, 7, 1])', 'On test 1, line 4 runs twice:\n    i  xs[i]  true?\n    0  2      no\n    1  7      yes'],
    [
      5,
      'total([2, 7])',
      'On test 1, line 5 never runs. Above it, line 4 runs once. There `i` is 0 and `xs[i]` is 2; the condition is false.',
    ],
    [6, 'total([3, 7, 1])', 'On test 1, `s` is 0, then 3, then 10.'],
  ])('on line %i of a sum, for %s', async (line, input, expected) => {
    expect((await told(TOTAL, { line, input })).values).toBe(expected);
  });

  it("are a long loop's last passes", async () => {
    const { values } = await told(TOTAL, { line: 3, input: 'total([3] * 9)' });
    expect(values).toContain('goes round 8 times. These are the last 5:\n    i  s\n    3  9\n');
  });

  it('give the index and the size where C reads past an array', async () => {
    const code =
      'int main(void) {\n  int a[2] = {4, 5}, n = 0;\n  for (int i = 0; i <= 2; i++)\n    if (a[i] * 0) n++;\n}';
    const { values } = await told(code, { language: 'c', line: 4 });
    expect(values).toContain('1  5     no\n    2  ?     no\nHere `a` has 2 places.');
  });

  it('say that a loop crashed only of a pass that it made', async () => {
    const code = 'def f(xs):\n    for x in xs[1]:\n        pass';
    expect((await told(code, { line: 2, input: 'f([1])' })).values).toBe('');
  });

  it('are the same whatever the step is', async () => {
    const [a, b] = ['> secret', '>= xs[0]'].map((test) => TOTAL.replace('> 2', test));
    const input = 'total([2, 7, 1])';
    expect(await told(TOTAL, { line: 4, input, step: a })).toEqual(await told(TOTAL, { line: 4, input, step: b }));
  });

  it('are left out when only the printed text is wrong', async () => {
    const code = 'n = 3\nprint("Totl", n)';
    expect((await told(code, { line: 2, step: code.replace('Totl', 'Total') })).values).toBe('');
    expect((await told(code, { line: 2, step: code.replace(', n', ', n + 1') })).values).toContain('`n` is 3');
  });

  it('are left out when they are of another line and lack the variable at issue', async () => {
    const code = 'def f(n):\n    k = 0\n    if n > 2:\n        k = 1\n    return k + n';
    const [line, input] = [4, 'f(3)'];
    expect((await told(code, { line, input })).values).toContain('line 3 runs once');
    expect((await told(code, { line, input, step: code.replace('k = 1', 'k = 2') })).values).toBe('');
  });

  it('never come from a hidden test', async () => {
    expect(await told(TOTAL, { line: 4, input: 'total([2, 7])', hidden: true })).toEqual({ values: '', more: '' });
  });
});

describe('what happened', () => {
  it("puts a call's lines before the line that uses its result", async () => {
    const { more } = await told('def twice(n):\n    return 2 * n\nx = twice(3)\nif x > 5: print(x)', { line: 2 });
    expect(more.split('\n').map((row) => row.trim())).toEqual([
      'What your code did on test 1, line by line:',
      '1 | twice starts, n = 3',
      '2 | returns 6',
      '3 | x = 6',
      '4 | x > 5? yes',
      '4 | prints "6\\n"',
    ]);
  });

  it('fits a phone, a message and a small record, however long the run and its values', async () => {
    const code =
      'a = b = c = "\\x1b" * 500\nn = 0\nwhile True:\n    n += 1\n    a = b = c = str(n) + a[:500]\n    print(a)';
    const { values, more, trace } = await told(code, { line: 4 });
    expect(values).toContain('is still going after');
    const rows = `${values}\n${more}`.split('\n').filter((row) => row.startsWith('    '));
    expect(Math.max(...rows.map(({ length }) => length - 4))).toBeLessThanOrEqual(32);
    expect(more.length).toBeLessThan(1800);
    expect(JSON.stringify(trace).length).toBeLessThan(12_000);
  });
});
