import { beforeAll, describe, expect, it, vi } from 'vitest';
import { Work } from '../../sandboxes/work.js';
import { LEVELS } from '../common/level.js';
import { plainText } from '../common/reply.js';
import { rung, wasCutShort } from '../hints/ladder.js';
import {
  type Exercise,
  exerciseOf,
  request,
  strictProblemOf,
  unguarded,
  withHistory,
} from './search/testing/requests.js';

async function ladder(exercise: Exercise, code: string) {
  const diagnosis = await request(exercise, code);
  return { diagnosis, rungs: LEVELS.map((level) => plainText(rung(level, exercise.problem, code, diagnosis))) };
}

describe('a Python function', () => {
  const reference = `def count_between(low, high, values):
    count = 0
    for value in values:
        if low <= value and value <= high:
            count += 1
    return count
`;
  const correct = `def count_between(a, b, xs):
    n = 0  # so far

    for x in xs:
        if x>=a and x<=b:   # both ends
            n = n + 1
    return n
`;
  const tests: [string, string][] = [
    ['count_between(1, 5, [1, 3, 9])', '2'],
    ['count_between(2, 7, [7, 0, 4, 8])', '2'],
    ['count_between(4, 6, [5, 12345])', '1'],
    ['count_between(0, 3, [])', '0'],
  ];
  let exercise: Exercise;
  beforeAll(async () => {
    exercise = await exerciseOf(strictProblemOf('python', 'call', reference, tests));
  });

  it('is fixed in its own names, layout and comments, and revealed rung by rung', async () => {
    const { diagnosis, rungs } = await ladder(exercise, correct.replace('x>=a', 'x>a'));
    expect(diagnosis.repair).toMatchObject({ fix: correct, lines: [5], stepsLeft: 1 });
    expect(rungs[0]).toBe(
      '❌✅✅✅ Your code passes 3 of 4 tests.\nTest 1: `count_between(1, 5, [1, 3, 9])` should give `2`, but yours gave `1`.',
    );
    expect(rungs[1]).toContain('one step away. Look at line 5');
    expect(rungs[2]).toMatch(/`x>a` is false when.*\nReplace the comparison operator on line 5\. With that changed/);
    expect(rungs[3]).toContain('+         if x>=a and x<=b:   # both ends');
    expect(rungs.slice(0, 3).join()).not.toContain('>=');
  });

  it('is fixed even if it takes far more steps than the reference', async () => {
    const slow = correct.replace('    n = 0', '    for turn in range(2000):\n        pass\n    n = 0');
    expect((await request(exercise, slow.replace('x>=a', 'x>a'))).repair?.fix).toBe(slow);
  });

  it('gets one bug at a time', async () => {
    const code = correct.replace('x>=a', 'x>a').replace('    return n', '        return n');
    const { repair, grade } = await request(exercise, code);
    expect(repair).toMatchObject({ fix: correct, stepsLeft: 2 });
    expect(repair?.step.changes).toHaveLength(1);
    expect(repair?.step.code).not.toBe(correct);
    expect(repair?.step.mask).toBe((await request(exercise, repair?.step.code ?? '')).grade.mask);
    expect(repair?.step.mask).not.toBe(grade.mask);
  });

  it('is shown first the bug behind the failure that it sees, or else the one that past students mended first', async () => {
    const [low, high] = [correct.replace('x>=a', 'x>a'), correct.replace('x<=b', 'x<b')];
    const both = low.replace('x<=b', '\\\n           x<b');
    const stepAfter = async (code: string, shown = -1) => {
      const problem = {
        ...exercise.problem,
        tests: exercise.problem.tests.map((test, i) => ({ ...test, public: i === shown })),
      };
      const attempts = [both, code].map(async (code, order) => {
        return { code, order, student: 'ann', mask: (await request(exercise, code, [])).grade.mask };
      });
      return (await request(await withHistory({ ...exercise, problem }, await Promise.all(attempts)), both)).repair
        ?.step.mask;
    };
    expect([await stepAfter(low), await stepAfter(high)]).toEqual(['0111', '1011']);
    expect(await stepAfter(low, 0)).toBe('1011');
  });

  it('is told nothing of a hidden test', async () => {
    const { rungs } = await ladder(
      exercise,
      correct
        .replace('x<=b', 'x<=b and 1 / (x - 12345)')
        .replace('x>=a and x<=b and 1 / (x - 12345)', '1 / (x - 12345) and x>=a and x<=b'),
    );
    expect(rungs[0]).toContain('Only hidden tests fail');
    expect(rungs[0]).not.toMatch(/12345|ZeroDivision/);
  });

  it('gets a ladder for a missing colon, with Windows line ends', async () => {
    const { diagnosis, rungs } = await ladder(exercise, correct.replace('in xs:', 'in xs').replaceAll('\n', '\r\n'));
    expect(diagnosis.repair).toMatchObject({ fix: correct, lines: [4], proposer: 'compiler' });
    expect(rungs[0]).toContain('Line 4');
    expect(rungs[2]).toBe('Add a colon on line 4.');
  });

  it('is never shown the solution for an empty stub', async () => {
    const { diagnosis, rungs } = await ladder(exercise, 'def count_between(a, b, xs):\n    return\n');
    expect(diagnosis).toMatchObject({ repair: null, finding: { cause: 'not-started' } });
    expect(rungs[1]).toContain('`count_between(1, 5, [1, 3, 9])` should give `2`');
    expect(rungs.join()).not.toMatch(/for \w+ in/);
  });

  it('is told when the search ran out of time, and its approach is not blamed', async () => {
    const code = correct.replace('x>=a', 'x>a');
    // One that has only used up its work is not worth repeating.
    expect(await request(exercise, code, undefined, 0)).not.toHaveProperty('effort');
    const overdue = vi.spyOn(Work.prototype, 'isOverdue', 'get').mockReturnValue(true);
    const diagnosis = await request(exercise, code, undefined, 0).finally(() => overdue.mockRestore());
    expect(diagnosis).toMatchObject({ repair: null, effort: 'timed-out' });
    const said = (level) => plainText(rung(level, exercise.problem, code, diagnosis));
    expect(said('tests')).toMatch(/should give `2`[\s\S]*ran out of time/);
    expect(wasCutShort(diagnosis)).toBe(true);
    expect(said('location')).toContain('the wrong answer is returned there');
    expect(plainText(rung('location', exercise.problem, code, { ...diagnosis, finding: null }))).toContain(
      'I could not single out a line.',
    );
  });

  it("takes a missing statement from a peer without the peer's names or comments", async () => {
    const peer = correct
      .replaceAll(/\bn\b/g, 'marias_total')
      .replace('so far', 'by Maria')
      .replace('marias_total + 1', '1 + marias_total');
    const withPeer = await withHistory(exercise, [{ code: peer, mask: '1111', student: null, order: null }]);
    const { repair } = await request(withPeer, correct.replace('    return n\n', ''), ['peer']);
    expect(repair).toMatchObject({ fix: correct, proposer: 'peer' });
  });

  it("repeats a past student's change under other names", async () => {
    const history = [
      { code: reference.replace('count += 1', 'count += value'), mask: '0001', student: 'a', order: 1 },
      { code: reference, mask: '1111', student: 'a', order: 2 },
    ];
    const good = correct.replace('n = n + 1', 'n += 1');
    const { repair } = await request(await withHistory(exercise, history), good.replace('n += 1', 'n += x'), [
      'history',
    ]);
    expect(repair).toMatchObject({ fix: good, proposer: 'history' });
  });
});

it('never introduces a forbidden name', async () => {
  const tests: [string, string][] = [
    ['top([1, 4, 2])', '4'],
    ['top([7, 3])', '7'],
    ['top([2, 5, 9])', '9'],
  ];
  const reference =
    'def top(xs):\n    best = xs[0]\n    for x in xs:\n        if x > best:\n            best = x\n    return best\n';
  const exercise = await unguarded(strictProblemOf('python', 'call', reference, tests));
  const code = 'def top(xs):\n    return min(xs)\n';
  expect((await request(exercise, code)).repair?.fix).toContain('max(xs)');
  const { repair } = await request(
    { ...exercise, problem: { ...exercise.problem, forbid: ['max'] } },
    code,
    undefined,
    3,
  );
  expect(JSON.stringify(repair)).not.toContain('max');
});

it('rejects a change that only fits the tests', async () => {
  // The tests cannot tell n + n from n * n, which is the cheaper change.
  const reference = 'public int twice(int n) {\n    return n + n;\n}';
  const problem = strictProblemOf('java', 'call', reference, [
    ['twice(2)', '4'],
    ['twice(0)', '0'],
  ]);
  const exercise = await unguarded(problem);
  const code = 'public int twice(int n) {\n    int other = n;\n    int result = n * other - n;\n    return result;\n}';
  const extra = { name: 'extra', public: false, input: { kind: 'call' as const, text: 'twice(5)' }, expected: '10' };
  const guarded = { problem, index: { ...exercise.index, extraTests: [extra], stepLimits: [999, 999, 999] } };
  const fix = (await request(guarded, code)).repair?.fix ?? '';
  const strict = {
    ...guarded,
    problem: { ...problem, tests: [...problem.tests, extra] },
    index: { ...guarded.index, extraTests: [] },
  };
  expect((await request(strict, fix)).grade.mask).toBe('111');
  expect((await request(strict, code.replace(' - n;', ';'))).grade.mask).toBe('110');
});

describe('a C program under -Werror', () => {
  const correct = `#include <stdio.h>

int main(void) {
\tint i, n, x, sum = 0;
\tscanf("%d", &n);
\tfor (i = 0; i < n; i++) {
\t\tscanf("%d", &x);
\t\tsum += x;
\t}
\tprintf("%d items\\n", n);
\tprintf("Sum: %d\\n", sum);
\treturn 0;
}
`;
  let exercise: Exercise;
  beforeAll(async () => {
    const settings = { flags: ['-Wall', '-Wextra', '-Werror', '-ansi', '-pedantic'], prelude: '', cpuMs: 500 };
    const tests: [string, string][] = [
      ['2\n4 5\n', '2 items\nSum: 9\n'],
      ['3\n1 2 8\n', '3 items\nSum: 11\n'],
      ['1\n6\n', '1 items\nSum: 6\n'],
    ];
    exercise = await exerciseOf(strictProblemOf('c', 'stdin', correct, tests, { settings }));
  });

  it('has its output text inferred: a stray prompt, a label and a newline', async () => {
    const code = correct
      .replace('\tscanf("%d", &n)', '\tprintf("How many? ");\n\tscanf("%d", &n)')
      .replace('Sum: %d\\n', 'total=%d');
    const diagnosis = await request(exercise, code, ['mutation']);
    expect(diagnosis.repair).toMatchObject({ fix: correct, stepsLeft: 2 });
    expect(plainText(rung('code', exercise.problem, code, diagnosis))).toContain('no further test passes until');
  });

  it('is shown spacing that it could not otherwise see', async () => {
    const { rungs } = await ladder(exercise, correct.replace('Sum: %d\\n', 'Sum: %d '));
    expect(rungs[0]).toMatch(/Sum:·9↵[\s\S]*Sum:·9·\n/);
  });

  it('loses a variable that the fix leaves unused', async () => {
    const code = correct.replace('sum = 0;', 'sum = 0;\n\tint tax = 3;').replace('sum += x', 'sum += x + tax');
    const { repair } = await request(exercise, code);
    expect(repair?.step.mask).toBe('111');
  });

  it('gets no fix that works only because unset memory happens to be zero', async () => {
    const { repair } = await request(exercise, correct.replace('sum = 0', 'sum').replace('i < n', 'i < n - 1'));
    expect(repair?.fix).toMatch(/sum = 0/);
  });
});

it('keeps little of what an endless loop prints', async () => {
  const exercise = await unguarded(strictProblemOf('python', 'stdin', 'print(input())\n', [['ab\n', 'ab\n']]));
  const diagnosis = await request(exercise, 'word = input()\nwhile True:\n    print(word * 100)\n', [], 1);
  expect(diagnosis.grade).toMatchObject({ failure: { run: { ending: 'output' } } });
  expect(JSON.stringify(diagnosis).length).toBeLessThan(100_000);
});
