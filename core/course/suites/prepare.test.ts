import { describe, expect, it, onTestFinished } from 'vitest';
import { openAllowance } from '../../../sandboxes/allowance.js';
import { openSandbox } from '../../../sandboxes/index.js';
import type { Language, Sandbox } from '../../../sandboxes/sandbox.js';
import type { UnitResult } from '../../../sandboxes/suite.js';
import { grade } from '../../problem/grading/grade.js';
import type { Problem } from '../../problem/problem.js';
import { checksOf } from './checks.js';
import { mentionsFile } from './mentions.js';
import { prepareSuite } from './prepare.js';

const SETTINGS = { flags: [], prelude: '', cpuMs: 2000 };

async function open(language: Language): Promise<Sandbox> {
  const sandbox = await openSandbox(language);
  onTestFinished(() => sandbox.close());
  return sandbox;
}

const problemOf = (language: Language, name: string, reference: string): Problem => ({
  ...{ id: 'sums', title: '', aliases: [], statement: '', forbid: [], tests: [], compare: 'lines' },
  ...{ language, reference, settings: { ...SETTINGS, name } },
});

it('shows no hidden case, and fails just the hidden tests of a method that is not written', async () => {
  const sandbox = await open('java');
  const twice = 'class Sums { static int twice(int n) { return 2 * n; }';
  const bare = problemOf('java', 'Sums.java', `${twice} static int half(int n) { return n / 2; } }`);
  const text = `import static org.junit.jupiter.api.Assertions.*;
    class SumsTest {
      @org.junit.jupiter.params.ParameterizedTest @org.junit.jupiter.params.provider.ValueSource(ints = {1, 987654})
      void doubles(int n) { assertEquals(n + n, Sums.twice(n)); }
      @org.junit.jupiter.api.Test void halves() { assertEquals(2, Sums.half(4)); }
    }`;
  const suite = { framework: 'junit5', tests: [{ name: 'SumsTest.java', text }], support: [] } as const;
  const prepare = async (hidden: string[]) => ({
    ...bare,
    ...(await prepareSuite(sandbox, bare, { ...suite, hidden }, true)),
  });

  const problem = await prepare(['halves']);
  const wrong = await grade(sandbox, problem, `${twice.replace('2 * n', '2')} }`);
  expect(wrong).toMatchObject({ mask: '100', failure: { number: 2 }, hidden: ['wrong'] });

  const { tests } = await prepare([problem.tests[1]?.unit?.id ?? '']);
  expect(tests.map((test) => JSON.stringify(test).includes('987654'))).toEqual([false, true, false]);
  expect(tests[0]?.unit?.checks).toHaveLength(1);
});

it('drops a check that does not build with those before it', async () => {
  const sandbox = await open('c');
  const tests = [1, 2, 1].map((n) => [
    { call: { kind: 'call', text: 'twice(sample())', helpers: [`static int sample(void) { return ${n}; }`] } as const },
  ]);
  const checks = await checksOf(sandbox, 'int twice(int n) { return 2 * n; }', tests, SETTINGS);
  expect(checks.map((each) => each.map(({ expected }) => expected))).toEqual([['2'], [], ['2']]);
});

it.each([
  ['open("expected-1.txt")', 'expected-1.txt', true],
  ['open("expected-1.txt")', 'expected-2.txt', false],
  ['open("11.txt")', '1.txt', false],
  ['open("/a.txt")', 'resources/a.txt', true],
  ['open("tests/open/a.txt")', 'open/a.txt', true],
  ['open("open/a.txt")', 'closed/a.txt', false],
])('whether %s names %s is %s', (text, path, isNamed) => {
  expect(mentionsFile(text, path)).toBe(isNamed);
});

describe('with tests that are slow', () => {
  const bare = problemOf('python', 'sums.py', 'pass');
  const suite = { framework: 'pytest', tests: [], support: [] } as const;

  /** Every test fails after 10 s, which are only counted. */
  async function gradeSlowly(publicTests: number, ending: 'failed' | 'time') {
    const tally = { spentMs: 0 };
    let runs = 0;
    async function runSuite(_code: string, _suite: unknown, ids: readonly string[] | null) {
      runs++;
      const allowance = openAllowance(tally, SETTINGS.cpuMs);
      const results: UnitResult[] = [];
      for (const id of ids ?? []) {
        const run = await allowance.run(async () => {
          tally.spentMs += 10_000;
          return { ending: ending === 'time' ? ending : 'finished', output: '' };
        });
        results.push({ id, name: id, ending: run.ending === 'skipped' ? 'skipped' : ending });
      }
      return { compiled: true, results };
    }
    const tests = Array.from({ length: 30 }, (_, at) => ({
      ...{ name: `${at}`, public: at < publicTests, input: { kind: 'call', text: '0' } as const, expected: '0' },
      unit: { id: `${at}`, source: '', checks: [] },
    }));
    await grade({ runSuite } as unknown as Sandbox, { ...bare, tests, suites: { all: suite, shown: suite } }, '');
    return { runs, spentMs: tally.spentMs };
  }

  it('gives public and hidden tests one total', async () => {
    expect(await gradeSlowly(8, 'failed')).toEqual({ runs: 2, spentMs: 120_000 });
  });

  it('starts no hidden test once the total is used up, or a public one is skipped', async () => {
    expect(await gradeSlowly(12, 'failed')).toEqual({ runs: 1, spentMs: 120_000 });
    expect(await gradeSlowly(2, 'time')).toEqual({ runs: 1, spentMs: 10_000 });
  });

  it('blames the test that took the time, and not one that was skipped for it', async () => {
    const results = (['skipped', 'time'] as const).map((ending) => ({ id: ending, name: `test_${ending}`, ending }));
    const sandbox = { runSuite: async () => ({ compiled: true, results }) } as unknown as Sandbox;
    await expect(prepareSuite(sandbox, bare, { ...suite, hidden: [] }, true)).rejects.toThrow('test_time: time');
  });
});
