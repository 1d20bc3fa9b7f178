import { afterAll, describe, expect, it } from 'vitest';
import type { Input, Screening, Settings } from '../sandbox.js';
import { pythonToolchain } from './index.js';

const sandbox = await pythonToolchain.open();
afterAll(() => sandbox.close());

const SETTINGS: Settings = { flags: [], prelude: 'import math\n', cpuMs: 2000 };
const STEPS = 1000;
const calls = (...texts: string[]) => texts.map((text): Input => ({ kind: 'call', text }));
const stdins = (...texts: string[]) => texts.map((text): Input => ({ kind: 'stdin', text }));
const fn = (body: string) => `def f(n):\n${body.replace(/^/gm, '    ')}\n`;

function screen(sources: string[], inputs: Input[], changes: Partial<Screening> = {}) {
  const screening = {
    base: { source: '', slots: [] },
    candidates: sources.map((text) => [{ start: 0, end: 0, text }]),
    inputs,
    stepLimits: inputs.map(() => STEPS),
    outputLimit: 100,
    deadline: Number.POSITIVE_INFINITY,
  };
  return sandbox.screen({ ...screening, ...changes }, SETTINGS);
}

describe('screening', () => {
  it('gives each run the built-ins as they were', async () => {
    const wrapping = `import builtins\nplain = abs\nbuiltins.abs = lambda n: plain(n) + 1\n${fn('return abs(n)')}`;
    const [runs] = await screen([wrapping], calls('f(-1)', 'f(-1)'));
    expect(runs?.map(({ output }) => output)).toEqual(['2', '2']);
  });

  it.each([
    {
      inputs: calls('f(0)', 'f(2)'),
      sources: [
        fn('return 4 // n'),
        fn('print(n)\nreturn {n: (math.sqrt(n), "é\\n")}'),
        fn('return n +'),
        fn('exit()'),
        fn('return input()'),
        `seen = []\n${fn('seen.append(n)\nreturn seen')}`,
        'if __name__ == "__main__": f = abs',
      ],
    },
    {
      inputs: stdins('0\n', '2\r\né'),
      sources: [
        'print("a")\nprint(4 // int(input()))',
        'print(ascii(input()))',
        'print(open(0).read())',
        'import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read())',
        'print(__name__)\nexit(int(input()))',
        'print(',
      ],
    },
  ])('agrees with grading on $inputs.0.kind tests', async ({ sources, inputs }) => {
    const graded = [];
    for (const source of sources) {
      const execution = await sandbox.execute(source, inputs, SETTINGS);
      graded.push(execution.compiled ? execution.runs.map(({ ending, output }) => ({ ending, output })) : null);
    }
    expect(await screen(sources, inputs)).toMatchObject(graded);
  });

  it.each([
    ['a loop', 'while True: n += 1', 'time'],
    ['a list that grows as it is read', 'l = [1]\nfor x in l: l.append(x)', 'time'],
    ['recursion', 'g = lambda k: k and g(k - 1) + g(k - 1)\ng(40)', 'time'],
    ['a loop under a bare except', 'while True:\n  try: n += 1\n  except: pass', 'time'],
    ['a loop that switches tracing off', 'import sys\nsys.settrace(None)\nwhile True: pass', 'time'],
    ['one long operation', '9**9**9', 'time'],
    ['a loop of pauses', 'import time\nwhile True: time.sleep(1)', 'time'],
    ['a deadlock', 'import threading\nthreading.Event().wait()', 'time'],
    ['a string that doubles', 's = "x"\nwhile True: s += s', 'memory'],
    ['a long value', 'return "x" * 1000', 'output'],
    ['an abort', 'import os\nos.abort()', 'crashed'],
    ['an early exit', 'import os\nos._exit(0)', 'crashed'],
  ])('blames %s on the one run that has it', async (_, body, ending) => {
    const good = fn('return n');
    const results = await screen([good, fn(`if n != 1: return n\n${body}`), good], calls('f(0)', 'f(1)', 'f(2)'));
    const found = results.map((runs) => runs?.map((run) => (run.ending === 'finished' ? run.output : run.ending)));
    expect(found.flat()).toEqual(['0', '1', '2', '0', ending, '2', '0', '1', '2']);
  });

  it('finds the candidate that kills the runner', async () => {
    const sources = [fn('return 1'), fn('import os\nos.kill(os.getppid(), 9)'), fn('return 3')];
    expect(await screen(sources, calls('f(0)'))).toMatchObject([
      [{ output: '1' }],
      [{ ending: 'crashed' }],
      [{ output: '3' }],
    ]);
  });

  it('counts the same steps every time, and allows exactly the limit', async () => {
    const sources = [fn('import re\nfor i in range(n): re.compile("a+b")')];
    const steps = (await screen(sources, calls('f(20)')))[0]?.[0]?.steps ?? 0;
    expect(steps).toBeGreaterThan(20);
    expect(await screen(sources, calls('f(20)', 'f(20)'), { stepLimits: [steps, steps - 1] })).toMatchObject([
      [{ ending: 'finished', steps }, { ending: 'time' }],
    ]);
  });

  it('cuts a flood at the output limit', async () => {
    expect(await screen(['while True: print(end="x")'], stdins(''))).toMatchObject([
      [{ ending: 'output', output: 'x'.repeat(100) }],
    ]);
  });

  it('keeps results in order across batches', async () => {
    const sources = Array.from({ length: 600 }, (_, index) => fn(index % 7 ? `return ${index}` : '('));
    const results = await screen(sources, calls('f(0)'));
    expect(results.map((runs) => runs?.[0]?.output)).toEqual(sources.map((_, i) => (i % 7 ? String(i) : undefined)));
  });

  it('returns results that overflow one reply', async () => {
    const results = await screen(Array(20).fill(fn('return "x" * n')), calls('f(10**6)'), { outputLimit: 2e6 });
    expect(results.map((runs) => runs?.[0]?.output.length)).toEqual(Array(20).fill(1e6 + 2));
  });

  it('gives a later batch the modules as they were', async () => {
    await screen([fn('import string\nstring.digits = ""')], calls('f(0)'));
    expect(await screen([fn('import string\nreturn len(string.digits)')], calls('f(0)'))).toMatchObject([
      [{ output: '10' }],
    ]);
  });

  it('reports as null what the deadline cuts off', async () => {
    const changes = { stepLimits: [1e5], deadline: sandbox.work.spent + 10 };
    const [endless, next] = await screen([fn('while True: pass'), fn('return 1')], calls('f(0)'), changes);
    expect([endless?.[0]?.ending, next]).toEqual(['time', null]);
    expect(await screen([fn('return 1')], calls('f(0)'), { deadline: 0 })).toEqual([null]);
  });
});

it('covers the statements that began, however the run ended', async () => {
  const source = fn('if n == 1:\n  while True: pass\nif n == 2:\n  9**9**9\nreturn (1 /\n  n)');
  const inputs = calls('f(0)', 'f(1)', 'f(2)');
  expect(await sandbox.cover({ source, slots: [] }, inputs, [STEPS, STEPS, STEPS], SETTINGS)).toEqual([
    [1, 2, 4, 6],
    [1, 2, 3],
    [1, 2, 4, 5],
  ]);
});
