import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type Call, type Input, LANGUAGES, type Language } from '../../../sandboxes/sandbox.js';
import { problemOf } from '../../testing/problems.js';
import { describeInput } from '../describe-input.js';
import { disclosureCheck } from '../made-up/disclosure.js';
import type { Check, Problem } from '../problem.js';
import { createGenerator, testOf } from './candidates.js';
import { slotsIn } from './slots.js';

const call = (setup: string, text: string, expected = '1', more: Partial<Call> = {}): Check => ({
  input: { kind: 'call', text, ...(setup && { setup }), ...more },
  expected,
});

/** The last `hidden` tests are hidden. */
function suiteOf(checks: Check[], { reference = '', hidden = 0 } = {}): Problem {
  const tests = checks.map((check, at) => ({
    name: `test_${at}`,
    public: at < checks.length - hidden,
    ...check,
    unit: { id: String(at), source: '', checks: [check] },
  }));
  return { ...problemOf('python', 'call', [], { reference }), tests };
}

const variations = (problem: Problem): string[] =>
  createGenerator(problem, false)(60).map(({ input }) => describeInput(input));

describe('the literals of a test', () => {
  it.each<[Language, string, string[]]>([
    [
      'python',
      "tin = Tin(2, name='a,b')  # it's new\ntin.add([1, 2])\nstr(tin.take(x, 3))",
      ['2', "'a,b'", '[1, 2]', '3'],
    ],
    ['python', 'unused = 4\nexpected = [1]\nfor _ in range(3): f(7)\nsame(expected, xs[0])', ['7']],
    ['java', 'int[] xs = {1,\n 2};\nTin t = new Tin(List.of(3, 4));\nt.sum(xs)', ['{1,\n 2}', 'List.of(3, 4)']],
    ['c', 'int a[] = { 6, 7 }; char *s = malloc(9);\n&a[1] == find(7, a, sizeof(a) / 4, s)', ['{ 6, 7 }', '7']],
    ['cpp', 'const std::vector<int> v{1, 2};\ntin::sum(v, {3}, true)', ['{1, 2}', '{3}', 'true']],
  ])('are its arguments and its variables, in %s', (language, code, literals) => {
    expect(slotsIn(language, code).map(({ start, end }) => code.slice(start, end))).toEqual(literals);
  });

  it('never overlap, whatever the text', () => {
    const pieces = fc.constantFrom(...'( ) [ ] { } , ; = " f( x 1 "a" int # //'.split(' '), '\n', ' ');
    const property = fc.property(
      fc.constantFrom(...LANGUAGES),
      fc.array(pieces, { maxLength: 30 }),
      (language, code) => {
        const edges = slotsIn(language, code.join('')).flatMap(({ start, end }) => [start, end]);
        expect(edges).toEqual(edges.toSorted((a, b) => a - b));
      },
    );
    fc.assert(property, { seed: 3, numRuns: 500 });
  });
});

describe('a variation on a unit test', () => {
  const TINS = [
    call('tin = Tin(2)\ntin.add(5)', 'tin.total()'),
    call('tin = Tin(6)\ntin.add(10)\ntin.add(50)', 'tin.total()'),
    call('tin = Tin(3)', 'tin.add(-4)', 'raises ValueError', { raises: { type: 'ValueError' } }),
  ];

  it('keeps the statements, and draws each argument from what any test gives it without an error', () => {
    const made = variations(suiteOf(TINS));
    expect(made.length).toBe(60);
    for (const text of made) {
      expect(text).toMatch(/^tin = Tin\([2-6]\)(\ntin\.add\(\d+\)){1,2}\ntin\.total\(\)$/);
      for (const [, coin] of text.matchAll(/add\((\d+)/g))
        expect(Number(coin)).toSatisfy((n: number) => n >= 5 && n <= 50);
    }
  });

  it('is dropped if the reference gives a kind of answer that no test has', () => {
    const [candidate] = createGenerator(suiteOf(TINS), false)(1);
    expect(['7', 'None', '-1'].map((answer) => candidate && testOf(candidate, answer)?.expected)).toEqual([
      '7',
      undefined,
      undefined,
    ]);
  });

  it("keeps a text's marks, and the words that the reference knows", () => {
    const checks = [call('', 'run("12 plus 7?")'), call('', 'run("3 minus 40 plus 1?")')];
    const made = variations(suiteOf(checks, { reference: 'SIGNS = {"plus": 1, "minus": -1}' }));
    expect(made.length).toBeGreaterThan(10);
    for (const text of made) expect(text).toMatch(/^run\("\d+( (plus|minus) \d+)+\?"\)$/);
  });

  it('looks up only what it has put in, if every test does', () => {
    const checks = ['ant', 'bee', 'wasp', 'moth'].map((key) => call(`z = Zoo()\nz.add("${key}")`, `z.count("${key}")`));
    const made = variations(suiteOf(checks));
    expect(made.length).toBeGreaterThan(10);
    for (const text of made) expect(text).toMatch(/add\(("\w+")\)\nz.count\(\1\)/);
  });

  it('is not shown if its set-up or its helpers are only in hidden tests', () => {
    const secret = call('tin = Tin(4)\ntin.add(9)\ntin.add(8)\ntin.add(7)', 'tin.total()');
    const discloses = disclosureCheck(suiteOf([...TINS, secret], { hidden: 1 }));
    const inputs = [
      call('tin = Tin(3)\ntin.add(6)', 'tin.total()'),
      call('tin = Tin(3)\ntin.add(6)\ntin.add(6)\ntin.add(6)', 'tin.total()'),
      call('tin = Tin(3)\ntin.add(6)', 'tin.total()', '1', { helpers: ['KEY = 1'] }),
    ];
    expect(inputs.map(({ input }) => discloses(input))).toEqual([false, true, true]);
  });
});

it('varies arguments and files, but no option, no name of a file, and no test that only matches its output', () => {
  const run = (count: string, text: string): Input => ({
    kind: 'stdin',
    text: '',
    args: ['-n', count, 'in.txt'],
    files: [{ name: 'in.txt', text }],
  });
  const tests = [run('2', '4\n9\n1\n'), run('7', '12\n3\n')].map((input) => ({
    name: '',
    public: true,
    input,
    expected: '',
  }));
  const problem = { ...problemOf('c', 'stdin', []), tests };
  const made = variations(problem);
  expect(made.length).toBe(60);
  for (const text of made) expect(text).toMatch(/^Arguments: -n [2-7] in.txt\nFile in.txt:(\n\d+){2,3}$/);
  expect(variations({ ...problem, compare: { contains: ['x'] } })).toEqual([]);
});
