import { afterAll, describe, expect, it } from 'vitest';
import { openSandbox } from '../../../sandboxes/index.js';
import type { Input, Language, Run, Sandbox, Settings } from '../../../sandboxes/sandbox.js';
import { loadLanguage, parse } from '../../program/syntax/program.js';
import { problemOf } from '../../testing/problems.js';
import { expressionsOn } from './example.js';
import { record } from './record.js';
import type { Moment, Recording } from './trace.js';

const sandboxes = new Map<Language, Sandbox>();
afterAll(() => Promise.all([...sandboxes.values()].map((sandbox) => sandbox.close())));

const stdin = (text = ''): Input => ({ kind: 'stdin', text });
const call = (text: string): Input => ({ kind: 'call', text });

/** Held to the run of the program without probes, unless another is given. */
async function tryRecording(
  language: Language,
  code: string,
  input: Input,
  lines: number[] = [],
  given?: Run,
  files?: Settings['files'],
) {
  await loadLanguage(language);
  const sandbox = sandboxes.get(language) ?? (await openSandbox(language));
  sandboxes.set(language, sandbox);
  const plain = problemOf(language, input.kind, []);
  const problem = { ...plain, settings: { ...plain.settings, ...(files && { files }) } };
  const execution = given ? null : await sandbox.execute(code, [input], problem.settings);
  const run = given ?? (execution?.compiled ? execution.runs[0] : undefined);
  if (!run) throw new Error(`It does not compile: ${JSON.stringify(execution)}`);
  const program = parse(language, code);
  return record({ sandbox, problem }, program, input, { watch: expressionsOn(program, lines), run });
}

async function recorded(...request: Parameters<typeof tryRecording>) {
  const recording = (await tryRecording(...request)) as Recording;
  expect(recording).not.toBeNull();
  const on = (line: number, kind: Moment['kind'] = 'statement') =>
    recording.moments.filter((moment) => moment.line === line && moment.kind === kind);
  const seen = (text: string) =>
    recording.moments.flatMap(({ watched }) =>
      watched.flatMap(({ start, end, value }) => (request[1].slice(start, end) === text ? value : [])),
    );
  return { ...recording, on, seen };
}

const SUMS: Record<Language, [string, Input]> = {
  c: [
    `#include <stdio.h>
int sum(int *xs, int n) { int total = 0;
  for (int i = 0; i < n; i++)
    if (xs[i] > 0 && printf("é") > 0)
      total += xs[i];
  return total; }
int main(void) { int xs[] = {2, -1, 7}; printf("%d", sum(xs, 3)); }`,
    stdin(),
  ],
  cpp: [
    `#include <vector>
extern "C" int printf(const char *, ...); int sum(const std::vector<int> &xs) { int total = 0;
  for (int i = 0; i < xs.size(); i++)
    if (xs[i] > 0 && printf("é") > 0)
      total += xs[i];
  return total; }`,
    call('sum({2, -1, 7})'),
  ],
  java: [
    `
int sum(int[] xs) { int total; total = 0;
  for (int i = 0; i < xs.length; i++)
    if (xs[i] > 0 && System.out.printf("é") != null)
      total += xs[i];
  return total; }`,
    call('sum(new int[] {2, -1, 7})'),
  ],
  python: [
    `def sum(xs):
  total = 0
  for i in range(len(xs)):
    if(xs[i] > 0) and not print("é", end=""):
      total += xs[i]
  return total`,
    { kind: 'snippet', text: 'print(sum([2, -1, 7]))', stdin: '' },
  ],
};

describe('a recording', () => {
  it.each(Object.entries(SUMS))(
    'follows a loop in %s, and evaluates nothing twice',
    async (language, [code, input]) => {
      const { on, seen, ending } = await recorded(language as Language, code, input, [4]);
      expect(ending).toBe('finished');
      expect(on(4, 'condition').map(({ values, held, printed }) => [values.i, held, printed])).toEqual([
        ['0', true, 0],
        ['1', false, 1],
        ['2', true, 1],
      ]);
      expect(seen('xs[i] > 0')).toHaveLength(3);
      expect(seen('xs[i]')).toEqual(['2', '-1', '7']);
      expect(on(5).map(({ changed }) => changed)).toEqual([{ total: '2' }, { total: '9' }]);
      expect(on(6)).toMatchObject([{ within: 'sum', returned: '9', values: { xs: '[2, -1, 7]' }, sizes: { xs: 3 } }]);
    },
  );

  it('shows no unset, freed or out-of-bounds value and no address in C, and survives the crash', async () => {
    const code = `#include <stdlib.h>
struct node { double weight; struct node *next; };
int main(void) {
  int unset, a[3] = {1, 2, 3}, i = 3; char word[8] = "hi\\n", letter = 'x', *never;
  int junk = a[i] + 1;
  struct node *p = malloc(sizeof *p), *gone = malloc(sizeof *p);
  free(gone);
  p->weight = 0.1;
  p->next = NULL;
  p = p->next;
  return p->weight + unset + *never;
}`;
    const { on, seen, ending } = await recorded('c', code, stdin(), [5]);
    expect(ending).toBe('crashed');
    expect([seen('a[i]'), seen('a[i] + 1')]).toEqual([['?'], ['?']]);
    expect(on(9)[0]?.values).toEqual({
      ...{ unset: '?', a: '[1, 2, 3]', i: '3', word: '"hi\\n"', letter: "'x'", never: '?', junk: '?' },
      ...{ p: 'not NULL', gone: 'freed', 'p->weight': '0.1', 'p->next': '?' },
    });
    expect(on(11)[0]?.values).toMatchObject({ p: 'NULL', 'p->weight': '?' });
  });

  it('writes out the containers of C++, and adds no key to a map', async () => {
    const code = `#include <iostream>
#include <map>
#include <string>
#include <vector>
using namespace std;
struct Tally { int count; void add(int by) { count += by; } };
int main() {
  int n; string s; cin >> n >> s;
  vector<int> v(n); int row[n]; row[0] = 4; map<char, int> seen; Tally tally = {1};
  for (char c : s) if (c == 'b' || seen[c] == 0) tally.add(2);
  cout << seen.size() + v[n] * 0;
}`;
    const { on, seen } = await recorded('cpp', code, stdin('2 ab'), [10, 11]);
    expect(on(11)[0]?.values).toMatchObject({ s: '"ab"', v: '[0, 0]', row: '[4, ?]', seen: "[('a', 0)]" });
    expect(on(6).map(({ changed, depth }) => [changed, depth])).toEqual([
      [{ count: '3' }, 2],
      [{ count: '5' }, 2],
    ]);
    expect(seen('v[n]')).toEqual(['?']);
  });

  it.each([
    ['c', 'int main(void) { int i = 0;\nwhile (i < 3) i = 1; }', stdin()],
    ['java', 'int f() { int i = 0;\nwhile (true) i = 1; }', call('f()')],
    ['python', 'i = 0\nwhile i < 3: i = 1', stdin()],
  ] as const)('stops an endless loop in %s', async (language, code, input) => {
    const { ending, moments } = await recorded(language, code, input, [], { ending: 'time', output: '' });
    expect(ending).toBe('cut');
    expect(moments.length).toBeLessThan(30_000);
    expect(moments.at(-1)).toMatchObject({ line: 2, values: { i: '1' } });
  });

  it('counts the depth of a recursion that never ends', async () => {
    const { on } = await recorded('python', 'def f(n):\n    return f(n - 1)', call('f(1)'));
    expect(on(1, 'call')[2]).toMatchObject({ depth: 3, values: { n: '-1' } });
  });

  it("runs none of a student's methods, and bounds each value", async () => {
    const code = `class Loud:
    def __init__(self): self.n = 10**100
    def __repr__(self): print("called")
loud, long = Loud(), ["x" * 99] * 99
print(loud.n > 0)`;
    const [last] = (await recorded('python', code, stdin())).on(5);
    expect(last).toMatchObject({ values: { loud: '<Loud>', 'loud.n': '…' }, sizes: { long: 99 } });
    expect(last?.values.long).toHaveLength(80);
  });

  it('is discarded if the run does not print or end as the real one did', async () => {
    const real: Run = { ending: 'finished', output: '2\n' };
    expect(await tryRecording('python', 'print(1)', stdin(), [], real)).toBeNull();
    expect(await tryRecording('python', 'print(2)\n1 / 0', stdin(), [], real)).toBeNull();
  });

  it('holds nothing of what a Java program gave the probes on an earlier input', async () => {
    const code = 'int f(int x) { rung.Probes.at(0, "leak", new Object[] {x}); return x; }';
    await recorded('java', code, call('f(31337)'));
    const { settings } = problemOf('java', 'call', []);
    await sandboxes.get('java')?.execute(code, [call('f(31337)')], settings, 0);
    expect((await sandboxes.get('java')?.trace(code, call('f(1)'), settings))?.log).toBe('vleak -1 1\n@0 0 0\n');
  });
});

const TINS: [Language, field: string, code: string, setup: string, text: string, header?: string][] = [
  [
    'python',
    'self.__total',
    'class Tin:\n  def __init__(self, n): self.__total = n\n  def add(self, n): self.__total += n; return self.__total',
    'tin = Tin(1)\ntin.add(2)',
    'tin.add(4)',
  ],
  [
    'java',
    'this.total',
    `class Tin { private final int cap; private int total;
  Tin(int total) { this.total = total; this.cap = 99; }
  int add(int n) { if (n < cap) this.total += n; return total; } }`,
    'Tin tin = new Tin(1); tin.add(2);',
    'tin.add(4)',
  ],
  [
    'cpp',
    'total',
    '#include "tin.h"\nTin::Tin(int n) : total(n) {}\nint Tin::add(int n) { total += n; return this->total; }',
    'Tin tin(1); tin.add(2);',
    'tin.add(4)',
    '#pragma once\nclass Tin { int total; public: Tin(int n); int add(int n); };',
  ],
];

it.each(TINS)(
  'follows a field through the calls of a set-up, in %s',
  async (language, field, code, setup, text, header) => {
    const files = header ? ([{ name: 'tin.h', text: header }] as const) : undefined;
    const { moments } = await recorded(language, code, { kind: 'call', text, setup }, [], undefined, files);
    const atCalls = moments.filter(({ kind, within }) => kind === 'call' && within.endsWith('add'));
    expect(atCalls.map(({ values }) => values[field])).toEqual(['1', '3']);
    expect(moments.findLast(({ changed }) => changed?.[field])?.changed?.[field]).toBe('7');
  },
);
