import { describe, expect, it } from 'vitest';
import { openSandbox } from '../../sandboxes/index.js';
import { DEFAULT_SEARCH } from '../common/search-options.js';
import { diagnose } from './diagnose.js';
import { type Case, diagnoseFiles, suiteExercise } from './testing/suites.js';

const TILL = `class Till:
    def __init__(self):
        self.total = 0
        self.items = 0

    def add(self, price):
        self.total += price
        self.items += 1

    def is_large(self):
        return self.total >= 100
`;

const filled = (price: number): string => `till = Till()\ntill.add(${price})`;
const COUNTS: Case = {
  setup: filled(5),
  asserts: [
    ['till.total', '5'],
    ['till.items', '1'],
  ],
};
const LARGE: Case = { setup: filled(100), asserts: [['till.is_large()', 'True']] };
const SMALL: Case = { setup: filled(99), asserts: [['till.is_large()', 'False']] };
const STRICT = TILL.replace('>=', '>');

describe('a problem with unit tests', () => {
  it('is mended by a check that is not the last of its test, though another check asks for too much', async () => {
    const overstated: Case = { ...SMALL, checks: [['till.is_large()', 'None']] };
    const exercise = await suiteExercise(TILL, [COUNTS, overstated]);
    const { repair } = await diagnoseFiles(exercise, TILL.replace('total += price', 'total -= price'));
    expect(repair?.fix).toBe(TILL);
  });

  it('is mended by grading alone where the failing test has no check', async () => {
    const exercise = await suiteExercise(TILL, [COUNTS, SMALL, { ...LARGE, checks: [] }]);
    const { grade, repair } = await diagnoseFiles(exercise, STRICT);
    expect(grade).toMatchObject({ mask: '110', failure: { whole: true } });
    expect(repair?.fix).toBe(TILL);
  });

  it('claims no fix while a test with no check still fails', async () => {
    const exercise = await suiteExercise(TILL, [COUNTS, { ...LARGE, checks: [] }]);
    const { repair } = await diagnoseFiles(exercise, STRICT.replace('items += 1', 'items += 2'));
    expect(repair).toMatchObject({ fix: null, step: { code: STRICT, mask: '10' } });
  });

  it('names the method to write next, unless written code has a bug', async () => {
    const exercise = await suiteExercise(TILL, [COUNTS, LARGE]);
    const begun = TILL.replace('return self.total >= 100', 'raise NotImplementedError');
    expect(await diagnoseFiles(exercise, begun)).toMatchObject({
      finding: { cause: 'not-started', place: { within: 'is_large' } },
      repair: null,
    });
    const { repair } = await diagnoseFiles(exercise, begun.replace('items += 1', 'items += 2'));
    expect(repair).toMatchObject({ fix: null, step: { code: begun, mask: '10' } });
  });
});

describe('a bug that no change mends', () => {
  const SHOP = `def fee(n):
    if n > 50:
        n = n * 7 % 13
    return n + 1

def tax(n):
    return n * n % 17
`;
  const cases = (name: string, answer: (n: number) => number, inputs: number[]): Case[] =>
    inputs.map((n) => ({ asserts: [[`${name}(${n})`, String(answer(n))]] }));
  const CASES = [
    ...cases('fee', (n) => (n > 50 ? (n * 7) % 13 : n) + 1, [1, 2, 3, 4, 5, 60]),
    ...cases('tax', (n) => (n * n) % 17, [1, 2, 9, 11]),
  ];

  it.each([
    ['n * 7 % 13', 'n // 2', 'failing-line', 3],
    ['n * n % 17', 'n * n', 'failing-function', 6],
  ])('with %s as %s is placed by where the failing tests go', async (right, wrong, cause, line) => {
    const exercise = await suiteExercise(SHOP, CASES);
    // With no reference to compare with and no proposer, coverage is all there is.
    const alone = { ...exercise, problem: { ...exercise.problem, reference: '' } };
    const options = { ...DEFAULT_SEARCH, proposers: [] };
    const sandbox = await openSandbox('python');
    const code = SHOP.replace(right, wrong);
    const { finding } = await diagnose({ sandbox, ...alone, code, options }).finally(() => sandbox.close());
    expect(finding).toMatchObject({ cause, place: { line } });
  });
});

describe('a program with given code or several files', () => {
  const DOUBLE = 'def double(n):\n    return 2 * n\n';
  const PRICE = 'def price(n):\n    return double(n) + 1\n';
  const CASES: Case[] = [1, 2, 5].map((n) => ({ asserts: [[`price(${n})`, String(2 * n + 1)]] }));

  it('is mended in the file that holds the bug', async () => {
    const main = `from rates import double\n${PRICE}`;
    const exercise = await suiteExercise(main, CASES, { referenceFiles: [{ name: 'rates.py', text: DOUBLE }] });
    const diagnosis = await diagnoseFiles(exercise, main, { name: 'rates.py', text: DOUBLE.replace('return ', '') });
    expect(diagnosis).toMatchObject({ file: 'rates.py', repair: { fix: DOUBLE } });
  });

  it('is never mended in code that the starter gives and the reference keeps', async () => {
    const starter = [{ name: 'shop.py', text: `${DOUBLE}def price(n):\n    pass\n` }];
    const exercise = await suiteExercise(DOUBLE + PRICE, CASES, { starter });
    // One token of the given function would do as well.
    const { repair } = await diagnoseFiles(exercise, DOUBLE + PRICE.replace('double(n)', 'double(n) * 2'));
    expect(repair?.fix).toBe(DOUBLE + PRICE);
  });
});
