/** Call values, from what the real sandboxes write of them. */
import { describe, expect, it, onTestFinished } from 'vitest';
import { openSandbox } from '../../../sandboxes/index.js';
import type { Language, Run } from '../../../sandboxes/sandbox.js';
import type { Test } from '../problem.js';
import { passes, type Rules } from './compare.js';

/** `same` passes even with strict types, `equal` only without, and `wrong` never. */
type Row = [given: string, expected: string, verdict: 'same' | 'equal' | 'wrong'];

const PYTHON_PRELUDE = `
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from dataclasses import dataclass
Point = namedtuple("Point", "x y")
class Stack(list):
    def __repr__(self): return "a stack"
class Lookalike:
    def __init__(self, text): self.text = text
    def __repr__(self): return self.text
@dataclass
class Circle:
    radius: float
`;

const ROWS: Record<Language, Row[]> = {
  python: [
    ['0.1 + 0.2', '0.3', 'same'],
    ['0.1 + 0.2 - 0.3', '0.0', 'same'],
    ['-0.0', '0.0', 'same'],
    ['1.00000001', '1.0', 'wrong'],
    ['1e-10', '2e-10', 'wrong'],
    ['float("inf")', '1e308', 'wrong'],
    ['25.0', '25', 'equal'],
    ['25', '25.0', 'equal'],
    ['1e22', '10 ** 22', 'equal'],
    ['10 ** 30 + 1', '10 ** 30', 'wrong'],
    ['True', '1', 'wrong'],
    ['[0]', '[False]', 'wrong'],
    ['"25.0"', '"25"', 'wrong'],
    ['["a, 1.0"]', '["a, 1"]', 'wrong'],
    ['["a,b"]', '["a, b"]', 'wrong'],
    ['(1, 2)', '[1, 2]', 'wrong'],
    ['[2, 1]', '[1, 2]', 'wrong'],
    ['[1, 2, 2]', '[1, 2]', 'wrong'],
    ['set()', '{}', 'wrong'],
    ['{"a: ]": [(0.1 + 0.2, None)]}', '{"a: ]": [(0.3, None)]}', 'same'],
    ['{1.0: "a", 10.0: "b"}', '{1: "a", 10: "b"}', 'equal'],
    ['{1: "b", 10: "a"}', '{1: "a", 10: "b"}', 'wrong'],
    ['{9.999999999999998, 5.0}', '{10.0, 5.0}', 'same'],
    ['Counter("aba")', '{"a": 2, "b": 1}', 'equal'],
    ['Counter()', '{}', 'equal'],
    ['Counter("ab")', '{"a": 2, "b": 1}', 'wrong'],
    ['{"a": 2}', 'Counter("aa")', 'equal'],
    ['[defaultdict(list, k=[1.0])]', '[{"k": [1]}]', 'equal'],
    ['OrderedDict(b=1, a=2)', '{"a": 2, "b": 1}', 'equal'],
    ['OrderedDict(b=1, a=2)', 'OrderedDict(a=2, b=1)', 'wrong'],
    ['OrderedDict(a=0.1 + 0.2)', 'OrderedDict(a=0.3)', 'same'],
    ['{"p": Point(1, 2)}', '{"p": (1, 2)}', 'equal'],
    ['Point(0.1 + 0.2, 2)', 'Point(0.3, 2)', 'same'],
    ['Stack([1])', '[1]', 'equal'],
    ['Stack([1])', 'Stack([2])', 'wrong'],
    ['deque([1])', '[1]', 'wrong'],
    ['Lookalike("[1]")', '[1]', 'wrong'],
    ['Lookalike("x == [1]")', '[1]', 'wrong'],
    ['Lookalike("Lookalike(1.10)")', 'Lookalike("Lookalike(1.1)")', 'wrong'],
    ['Circle(0.1 + 0.2)', 'Circle(0.3)', 'same'],
  ],
  c: [
    ['0.1 + 0.2', '0.3', 'same'],
    ['25.0', '25', 'equal'],
    ['25', '25.0', 'equal'],
    ['2', '2.5', 'wrong'],
    ['9007199254740993LL', '9007199254740992LL', 'wrong'],
    ['"1.0"', '"1"', 'wrong'],
  ],
  cpp: [
    ['vector<double>{0.1 + 0.2, 1}', 'vector<double>{0.3, 1}', 'same'],
    ['map<string, double>{{"a", 2}}', 'map<string, int>{{"a", 2}}', 'equal'],
    ['vector<int>{2, 1}', 'vector<int>{1, 2}', 'wrong'],
    ['true', '1', 'wrong'],
    ['unordered_set<int>{1, 2, 3}', 'unordered_set<int>{3, 2, 1}', 'same'],
    ['unordered_map<int, int>{{1, 2}, {3, 4}}', 'map<int, int>{{1, 2}, {3, 4}}', 'same'],
    ['unordered_map<int, int>{{2, 1}}', 'map<int, int>{{1, 2}}', 'wrong'],
  ],
  java: [
    ['0.1 + 0.2', '0.3', 'same'],
    ['25.0', '25', 'equal'],
    ['25L', '25', 'equal'],
    ['(short) 3', '3.0f', 'equal'],
    ["'a'", '97', 'wrong'],
    ['new double[][]{{0.1 + 0.2}}', 'new double[][]{{0.3}}', 'same'],
    ['new long[]{1, 2}', 'new int[]{1, 2}', 'equal'],
    ['new int[]{2, 1}', 'new int[]{1, 2}', 'wrong'],
    ['new String[0]', 'new int[0]', 'wrong'],
    ['List.of(1)', 'new int[]{1}', 'wrong'],
    ['Set.of(9.999999999999998, 5.0)', 'Set.of(10.0, 5.0)', 'same'],
    ['Map.of("a", List.of(1L))', 'Map.of("a", List.of(1))', 'equal'],
    ['Map.of(1, 2, 3, 4)', 'Map.of(1, 4, 3, 2)', 'wrong'],
  ],
};

const finished = (output: string): Run => ({ ending: 'finished', output });
const expecting = (expected: string): Test => ({
  name: '1',
  public: true,
  input: { kind: 'call', text: '' },
  expected,
});

it.for(Object.keys(ROWS) as Language[])('%s: values agree as its users expect', async (language) => {
  const sandbox = await openSandbox(language);
  onTestFinished(() => sandbox.close());
  const rows = ROWS[language];
  const calls = rows.flatMap((row) => row.slice(0, 2)).map((text) => ({ kind: 'call' as const, text }));
  const prelude = language === 'python' ? PYTHON_PRELUDE : '';
  const execution = await sandbox.execute('', calls, { flags: [], prelude, cpuMs: 2000 });
  if (!execution.compiled) throw new Error(execution.diagnostics[0]?.message);
  expect(execution.runs.filter(({ ending }) => ending !== 'finished')).toEqual([]);

  const verdicts = rows.map(([given, expected], row) => {
    const [run, answer] = execution.runs.slice(2 * row) as [Run, Run];
    const under = (rules: Partial<Rules>) =>
      passes(expecting(answer.output), run, { language, compare: 'lines', ...rules });
    return [given, expected, under({ strictTypes: true }) ? 'same' : under({}) ? 'equal' : 'wrong'];
  });
  expect(verdicts).toEqual(rows);
});

describe('a Python value', () => {
  const python: Rules = { language: 'python', compare: 'lines' };

  it("may be off by the problem's own tolerance", () => {
    const within = (tolerance: number): Rules => ({
      ...python,
      compare: { caseSensitive: true, spaceSensitive: false, absolute: tolerance, relative: tolerance },
    });
    expect(passes(expecting('[3.14]'), finished('[3.14159]'), within(0.001))).toBe(true);
    expect(passes(expecting('1000'), finished('1001'), within(0.01))).toBe(false);
    expect(passes(expecting('0.3'), finished('0.30000000000000004'), within(0))).toBe(false);
  });

  it('matches an expected subclass that was stored without its container', () => {
    expect(passes(expecting('[Point(x=1, y=2)]'), finished('[Point(x=1, y=2) == (1, 2)]'), python)).toBe(true);
    expect(passes(expecting('[Point(x=1, y=2)]'), finished('[Point(x=1, y=3) == (1, 3)]'), python)).toBe(false);
  });

  it('fails without a fault when it is huge, unbalanced or deep', () => {
    for (const output of [`['${'x'.repeat(4e6)}']`, '[[1], "', `${'['.repeat(400)}${']'.repeat(400)}`, ''])
      expect(passes(expecting('[[1], 2]'), finished(output), python)).toBe(false);
  });
});
