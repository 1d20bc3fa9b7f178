import { describe, expect, it } from 'vitest';
import { openSandbox } from '../../../sandboxes/index.js';
import type { Input, Language, Sandbox } from '../../../sandboxes/sandbox.js';
import { DEFAULTS } from '../../common/defaults.js';
import { plainText } from '../../common/reply.js';
import { DEFAULT_SEARCH } from '../../common/search-options.js';
import { showExample } from '../../hints/example.js';
import { rung } from '../../hints/ladder.js';
import { results } from '../../hints/results.js';
import { ruling } from '../../hints/rules/ruling.js';
import { grade } from '../../problem/grading/grade.js';
import { parse } from '../../program/syntax/program.js';
import { permitted } from '../../tutor/conversation/permitted.js';
import { prepare } from '../diagnose.js';
import { type Diagnosis, undiagnosed } from '../diagnosis.js';
import { gatherClues } from '../evidence/sources.js';
import { resolve } from '../resolve.js';
import { repairOf } from '../search/pieces.js';
import { type Exercise, exerciseOf, request, strictProblemOf, unguarded } from '../search/testing/requests.js';
import { exampleOf } from './example.js';
import { showFailure } from './index.js';

/** Only the first test is public. With no extra tests, every input has to be made on the spot. */
function exercise(
  language: Language,
  kind: Input['kind'],
  reference: string,
  tests: [string, string][],
  peers?: string[],
) {
  const problem = strictProblemOf(language, kind as 'call', reference, tests);
  for (const { input } of problem.tests) if (input.kind === 'snippet') input.stdin = '';
  return unguarded({ ...problem, settings: { ...problem.settings, cpuMs: 300 } }, peers);
}

/** The stage alone, given the step that a search would find. `shownRuns` has the inputs of each real run that it makes. */
async function shown({ problem, index }: Exercise, code: string, step?: string) {
  const real = await openSandbox(problem.language);
  const shownRuns: string[] = [];
  const execute: Sandbox['execute'] = (source, inputs, ...rest) => {
    shownRuns.push(...inputs.map(({ text }) => text));
    return real.execute(source, inputs, ...rest);
  };
  try {
    const options = { ...DEFAULT_SEARCH, budgetSeconds: 1000 };
    const { task, graded } = await prepare({ sandbox: { ...real, execute }, problem, index, code, options });
    if (graded.mask === null) throw new Error('It does not compile.');
    const program = parse(problem.language, code);
    const clues = step ? [] : await gatherClues(task, program, graded);
    const stage = step && { code: step, mask: (await grade(real, problem, step)).mask };
    const repair = stage
      ? repairOf(task, program, stage, { fix: null, stepsLeft: null, proposer: '', rule: null })
      : null;
    shownRuns.length = 0;
    const diagnosis = await showFailure(task, program, {
      ...undiagnosed(graded, 0),
      ...resolve(graded, clues, repair),
    });
    const [tests, example] = [results(problem, code, diagnosis), showExample(problem, diagnosis)].map(plainText);
    return { diagnosis, tests, example, shownRuns };
  } finally {
    await real.close();
  }
}

function withInputsOff(diagnosis: Diagnosis): Diagnosis {
  const rules = ruling([], DEFAULTS, { channel: null, problemId: null, studentId: null }, 0);
  return permitted(diagnosis, { ...rules, madeUpInputs: { value: 'off', from: null } });
}

const LARGEST = `def largest(values):
    best = values[0]
    for value in values:
        if value > best:
            best = value
    return best
`;
const FROM_ZERO = LARGEST.replace('values[0]', '0');
const LARGEST_TESTS: [string, string][] = [
  ['largest([3, 9, 4])', '9'],
  ['largest([-731, -486, -902])', '-486'],
  ['largest([5])', '5'],
];

describe('a program that fails only hidden tests', () => {
  it('is shown the smallest input that its step mends, unless staff have turned that off', async () => {
    const whole = await exerciseOf(strictProblemOf('python', 'call', LARGEST, LARGEST_TESTS));
    const diagnosis = await request(whole, FROM_ZERO);
    const ladder = (told: Diagnosis) =>
      (['tests', 'location', 'operation'] as const).map((level) =>
        plainText(rung(level, whole.problem, FROM_ZERO, told)),
      );
    const [tests, location] = ladder(diagnosis);
    expect(tests).toContain('Only hidden tests fail: your code gives a wrong answer.');
    expect(tests).not.toContain('largest(');
    expect(location).toMatch(/I made up a test: `largest\(\[(-\d)\]\)` should give `\1`, but yours gave `0`/);
    expect(diagnosis.example?.afterStep).toBe('right');
    expect(JSON.stringify(diagnosis)).not.toMatch(/-(731|486|902)/);
    expect(ladder(withInputsOff(diagnosis)).join()).not.toMatch(/made.up|-\d/);
    expect(withInputsOff(diagnosis)).not.toHaveProperty('trace');
  });

  const MEAN = 'int mean(int a, int b) { return (a + b) / 2; }';
  const means = (call: (a: number, b: number) => string, end = ''): [string, string][] =>
    [
      [2, 4],
      [731, 487],
      [1, 8],
    ].map(([a = 0, b = 0]) => [call(a, b), `${Math.floor((a + b) / 2)}${end}`]);
  const main = (body: string) =>
    `#include <stdio.h>\n${body}\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", mean(a, b)); return 0; }`;

  it.each([
    [
      'c',
      'stdin',
      main(MEAN),
      means((a, b) => `${a} ${b}\n`, '\n'),
      'an input: `1 1`. It should print `1`, but yours printed `0`.',
    ],
    [
      'cpp',
      'call',
      MEAN,
      means((a, b) => `mean(${a}, ${b})`),
      'a test: `mean(1, 1)` should give `1`, but yours gave `0`.',
    ],
    [
      'java',
      'snippet',
      `static ${MEAN}`,
      means((a, b) => `System.out.println(mean(${a}, ${b}));`, '\n'),
      'a test: `System.out.println(mean(1, 1));`. It should print `1`, but yours printed `0`.',
    ],
  ] as const)(
    'is shown one in %s with %s tests, from runs that hold no hidden test',
    async (language, kind, reference, tests, says) => {
      const code = reference.replace('(a + b) / 2', 'a / 2 + b / 2');
      const { example, shownRuns } = await shown(await exercise(language, kind, reference, tests), code, reference);
      expect(example?.replace(/[13]/g, '1')).toBe(`I made up ${says}`);
      expect(shownRuns.join()).not.toContain('731');
    },
  );

  it('is told the line of a crash that a made-up input brings about', async () => {
    const reference = main('int mean(int a, int b) {\n  return a == b ? 0 : 60 / (a - b);\n}');
    const tests: [string, string][] = [
      ['4 2', '30\n'],
      ['731 731', '0\n'],
      ['1 3', '-30\n'],
    ];
    const told = await shown(await exercise('c', 'stdin', reference, tests), reference.replace('a == b ? 0 : ', ''));
    expect(told.tests).toContain('your code crashes.\nOn an input that I made up, I saw a fault on line 3.');
    expect(told.example).toMatch(/`(\d) \1`. It should print `0`, but it crashed: it divided by zero/);
  });

  it('is shown nothing if only the hidden test itself shows the bug', async () => {
    const reference = 'def total(values):\n    return sum(values)\n';
    const tests: [string, string][] = [
      ['total([1, 2])', '3'],
      ['total([])', '0'],
    ];
    const told = await shown(
      await exercise('python', 'call', reference, tests),
      reference.replace('\n', '\n    values[0]\n'),
    );
    expect(told.tests).toMatch(/Only hidden tests fail: your code crashes\.$/);
    expect(told.example).toBe('');
  });

  it('is shown no input on which correct programs disagree with the reference', async () => {
    const peer = LARGEST.replace('    best = values[0]', '    best = values[0] if min(values) < -400 else 0');
    const told = await shown(await exercise('python', 'call', LARGEST, LARGEST_TESTS, [peer]), FROM_ZERO, LARGEST);
    expect(told.example).not.toMatch(/\[-\d\d?\]/);
  });
});

describe('the failure that is shown', () => {
  const SIGN = 'def sign(n):\n    if n > 0:\n        return 1\n    if n < 0:\n        return -1\n    return 0\n';
  const oneBug = SIGN.replace('return 1', 'return 2');
  const twoBugs = oneBug.replace('return -1', 'return -2');
  const signs = () =>
    exercise('python', 'call', SIGN, [
      ['sign(5)', '1'],
      ['sign(-8)', '-1'],
      ['sign(0)', '0'],
    ]);

  it('is the public test, at no cost, if that is small and the step mends it', async () => {
    const { diagnosis, shownRuns } = await shown(await signs(), oneBug, SIGN);
    expect(exampleOf(diagnosis)).toMatchObject({ test: 1, afterStep: 'right' });
    expect(shownRuns).toEqual([]);
  });

  it('is another public test if the step mends only that one', async () => {
    const { problem, index } = await signs();
    const open = { ...problem, tests: problem.tests.map((test) => ({ ...test, public: true })) };
    expect((await shown({ problem: open, index }, twoBugs, oneBug)).tests).toContain(
      'Test 2: `sign(-8)` should give `-1`',
    );
  });

  it('is made up if the step mends no public test', async () => {
    expect((await shown(await signs(), twoBugs, oneBug)).example).toContain('`sign(-1)` should give `-1`');
  });

  it('is a shrunk version of a long public test', async () => {
    const long: [string, string] = [`largest([${Array.from({ length: 20 }, (_, i) => -10 - i).join(', ')}])`, '-10'];
    const { diagnosis } = await shown(
      await exercise('python', 'call', LARGEST, [long, ...LARGEST_TESTS]),
      FROM_ZERO,
      LARGEST,
    );
    expect(diagnosis.example?.input.text).toMatch(/^largest\(\[-\d+(, -\d+)?\]\)$/);
  });
});

describe('the kind of failure', () => {
  const ECHO = 'name = input()\nprint("Hello", name)\n';

  it.each([
    [ECHO.replace('name)', '"", name)'), 'wrong spaces or line ends'],
    [ECHO.replace('Hello', 'hello'), 'wrong capital letters'],
    [ECHO.replace('input()', 'input("Your name? ")'), 'prints a prompt'],
    [ECHO.replace('input()', '"input"'), 'never reads its input'],
  ])('is told with no public test: %#', async (code, says) => {
    const { problem, index } = await exercise('python', 'stdin', ECHO, [
      ['Zebulon', 'Hello Zebulon\n'],
      ['Ida', 'Hello Ida\n'],
    ]);
    const closed = { ...problem, tests: problem.tests.map((test) => ({ ...test, public: false })) };
    const { tests, example } = await shown({ problem: closed, index }, code);
    expect(tests).toContain(says);
    expect(`${tests} ${example}`).not.toMatch(/Zebu|Ida/i);
  });
});

describe('a program that is right but slow', () => {
  it.each([
    [
      'python',
      'def pairs(n):\n    return n * n\n',
      'def pairs(n):\n    count = 0\n    for a in range(n):\n        for b in range(n): count += 1\n    return count\n',
      [
        ['pairs(30)', '900'],
        ['pairs(90000)', '8100000000'],
      ],
      'The busiest loop is on line 4: it goes round 900 times for `pairs(30)`.',
    ],
    [
      'c',
      'long paths(int n) { return 1L << n; }',
      'long paths(int n) {\n  if (n == 0) return 1;\n  return paths(n - 1) + paths(n - 1);\n}',
      [
        ['paths(5)', '32'],
        ['paths(40)', '1099511627776'],
      ],
      'The busiest function is on line 1: it is called 63 times for `paths(5)`.',
    ],
    [
      'java',
      'int bits(int n) { return n; }',
      'int bits(int n) {\n  int count = 0;\n  for (long i = 1; i < 1L << n; i++)\n    if (Long.bitCount(i) == 1) count++;\n  return count;\n}',
      [
        ['bits(5)', '5'],
        ['bits(50)', '50'],
      ],
      'The busiest loop is on line 3: it goes round 31 times for `bits(5)`.',
    ],
  ] as const)('is told where its time goes in %s', async (language, reference, code, tests, says) => {
    const told = await shown(
      await exercise(
        language,
        'call',
        reference,
        tests.map((test) => [...test]),
      ),
      code,
    );
    expect(told.tests).toMatch(/takes too long.*too slow/s);
    expect(told.example).toBe(says);
    expect(told.diagnosis).toMatchObject({ repair: null, confidence: 'operation' });
  });

  it('is not one that never ends on a small input', async () => {
    const code =
      'def half(n):\n    count = 0\n    while n != 0:\n        n -= 2\n        count += 1\n    return count\n';
    const tests: [string, string][] = [
      ['half(2)', '1'],
      ['half(7)', '3'],
    ];
    const told = await shown(await exercise('python', 'call', 'def half(n):\n    return n // 2\n', tests), code);
    expect(told.tests).not.toContain('too slow');
    expect(told.example).toMatch(/`half\([35]\)` should give `\d`, but your code ran for too long/);
  });
});

describe('a class that fails only a hidden test with a set-up', () => {
  const TIN = `class Tin:
    def __init__(self, room):
        self.room = room
    def fits(self, size):
        return size <= self.room
`;
  const TIGHT = TIN.replace('<=', '<');
  const TESTS = [
    ['Tin(9)', 'tin.fits(2)', 'True'],
    ['Tin(3)', 'tin.fits(8)', 'False'],
    ['Tin(6)', 'tin.fits(6)', 'True'],
  ] as const;

  async function tins(): Promise<Exercise> {
    const { problem, index } = await exercise('python', 'call', 'from parts import Tin\n', []);
    const tests = TESTS.map(([made, text, expected], at) => ({
      name: String(at + 1),
      public: at < 2,
      input: { kind: 'call', text, setup: `tin = ${made}` } as const,
      expected,
    }));
    const referenceFiles = [{ name: 'parts.py', text: TIN }];
    return { problem: { ...problem, tests, referenceFiles }, index: { ...index, stepLimits: [1500, 1500, 1500] } };
  }

  it('is shown a public set-up with other data, answered by a reference of two files', async () => {
    const { example } = await shown(await tins(), TIGHT, TIN);
    expect(example).toMatch(/^I made up a test:\n +tin = Tin\(([^6])\)\nThen `tin.fits\(\1\)` should give `True`/);
  });

  it("is shown no input on the reference's word alone", async () => {
    expect((await shown(await tins(), TIGHT)).example).toBe('');
  });
});
