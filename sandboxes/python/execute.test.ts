import { afterAll, describe, expect, it } from 'vitest';
import type { Input, Run, Settings } from '../sandbox.js';
import { pythonToolchain } from './index.js';

const sandbox = await pythonToolchain.open();
afterAll(() => sandbox.close());

const SETTINGS: Settings = { flags: [], prelude: '', cpuMs: 2000 };
const SHORT = { cpuMs: 150 };

async function runs(source: string, inputs: Input[], settings: Partial<Settings> = {}): Promise<Run[]> {
  const execution = await sandbox.execute(source, inputs, { ...SETTINGS, ...settings });
  if (!execution.compiled) throw new Error(JSON.stringify(execution.diagnostics));
  return execution.runs;
}

function calls(source: string, texts: string[], settings?: Partial<Settings>): Promise<Run[]> {
  const inputs = texts.map((text): Input => ({ kind: 'call', text }));
  return runs(source, inputs, settings);
}

async function call(source: string, text: string, settings?: Partial<Settings>): Promise<Run | undefined> {
  return (await calls(source, [text], settings))[0];
}

async function script(source: string, text = '', settings?: Partial<Settings>): Promise<Run | undefined> {
  return (await runs(source, [{ kind: 'stdin', text }], settings))[0];
}

const outputs = (found: Run[]) => found.map((run) => run.output);

describe('a program', () => {
  it.each([
    ['input()', 'if __name__ == "__main__": print(input())'],
    ['open(0)', 'print(open(0).read(), end="")'],
    ['/dev/stdin', 'print(open("/dev/stdin").read(), end="")'],
    ['a thread', 'import threading as t\nt.stack_size(2**26)\nt.Timer(0.05, lambda: print(input())).start()'],
    ['exit()', 'print(input())\nexit()\nprint("more")'],
    ['a BOM and CRLF', '\ufeffline = input()\r\nprint(line)\r\n'],
  ])('works with %s', async (_, source) => {
    expect(await script(source, 'né\n')).toEqual({ ending: 'finished', output: 'né\n' });
  });

  it('fails with a non-zero exit', async () => {
    expect(await script('print(1)\nexit(3)')).toMatchObject({ ending: 'crashed', output: '1\n' });
  });

  it('recurses exactly as deep as under python3', async () => {
    const source = 'def f(n):\n  try: return f(n + 1)\n  except RecursionError: return n\n';
    expect([(await script(`${source}print(f(1))`))?.output, (await call(source, 'f(1)'))?.output]).toEqual([
      '999\n',
      '999',
    ]);
  });

  it('is not __main__ in a call, and has no input', async () => {
    const source = 'import sys\nif __name__ == "__main__": 1 / 0';
    expect(await call(source, 'sys.stdin.read()')).toEqual({ ending: 'finished', output: "''" });
  });

  it("has errors placed on its own lines, not the prelude's", async () => {
    const prelude = 'import math\n\n\ndef first(items):\n    return items[0]\n';
    expect((await call('def f():\n    return first([])', 'f()', { prelude }))?.error).toEqual({
      message: 'IndexError: list index out of range',
      line: 2,
    });
  });

  it.each([
    ['x = 1\nif x\n  pass', "SyntaxError: expected ':'", 2],
    ['def f():\nreturn 1', 'IndentationError', 2],
    ['return 1', "'return' outside function", 1],
    ['x\0', 'null bytes', null],
  ])('gets a diagnostic for %j', async (source, message, line) => {
    expect(await sandbox.execute(source, [], { ...SETTINGS, prelude: '\n\n' })).toMatchObject({
      compiled: false,
      diagnostics: [{ message: expect.stringContaining(message), line }],
    });
  });

  it('has the signal that killed it named', async () => {
    expect((await script('import os\nos.abort()'))?.error).toEqual({ message: 'SIGABRT' });
  });

  it('keeps what a call printed apart from its value, and short', async () => {
    expect(await call('', 'print("x" * 100_000) or 1')).toEqual({
      ending: 'finished',
      output: '1',
      printed: 'x'.repeat(2000),
    });
  });
});

describe('a value', () => {
  it('reads as its literal, so that types differ', async () => {
    const literals = ['1', 'True', '1.0', "'1'", '(1,)', '[1]', '{1}', 'frozenset({1})', 'set()', '{}', '[(), None]'];
    expect(outputs(await calls('', literals))).toEqual(literals);
  });

  it('is the same whatever the order of a set or dict', async () => {
    const found = await calls('', ['[{0, 8}, {"a": 1, "b": 2}]', '[{8, 0}, {"b": 2, "a": 1}]']);
    expect(outputs(found)).toEqual(Array(2).fill("[{0, 8}, {'a': 1, 'b': 2}]"));
  });

  it('may be cyclic, huge or an object', async () => {
    const source = 'from fractions import Fraction\nl = []\nl.append(l)\nclass P:\n  def __init__(self): self.x = 1';
    const [cyclic, fraction, object, huge] = outputs(await calls(source, ['l', 'Fraction(2, 4)', 'P()', '9**5000']));
    expect([cyclic, fraction, object]).toEqual(['[...]', 'Fraction(1, 2)', "<P {'x': 1}>"]);
    expect(BigInt(huge ?? '')).toBe(9n ** 5000n);
  });

  it.each([
    ['[1]', 'class A(list):\n  def __repr__(self): return "[1]"\n  def __eq__(self, other): return True'],
    ['set()', 'A = type("set", (), {"__repr__": lambda self: "set()"})'],
    [
      'True',
      'class M(type):\n  __eq__ = lambda a, b: True\n  __hash__ = lambda a: hash(bool)\n' +
        'class A(metaclass=M):\n  __repr__ = lambda self: "True"',
    ],
  ])('cannot pass for %s by lying', async (literal, source) => {
    expect(await call(source, 'A()')).toMatchObject({ ending: 'finished', output: expect.not.stringMatching(/^[^<]/) });
    expect((await call('', literal))?.output).toBe(literal);
  });
});

describe('the limit on', () => {
  it.each([
    ['a loop', 'while True: pass'],
    ['one long operation', '9**9**9'],
    ['a loop that catches everything', 'while True:\n  try:\n    while True: pass\n  except: pass'],
    [
      'a loop that disarms timers and signals',
      'import signal as s\ns.setitimer(s.ITIMER_PROF, 0)\ns.pthread_sigmask(s.SIG_BLOCK, s.valid_signals())\nwhile 1: 0',
    ],
    ['a loop in a child process', 'import os\nif os.fork(): os.wait()\nelse: sum(range(10**9))'],
  ])('CPU time stops %s', async (_, source) => {
    expect((await script(source, '', SHORT))?.ending).toBe('time');
  });

  it('sleep stops a sleeper, and keeps what it had printed', async () => {
    expect(await script('import time\nprint(1)\ntime.sleep(30)', '', SHORT)).toEqual({ ending: 'time', output: '1\n' });
  });

  it('CPU time does not count waiting', async () => {
    expect((await script('import time\ntime.sleep(0.3)', '', SHORT))?.ending).toBe('finished');
  });

  it('memory refuses a large allocation', async () => {
    expect((await script('bytes(2**29)'))?.ending).toBe('memory');
  });

  it('output stops a flood, from a call too', async () => {
    const source = 'for _ in range(1000): print("x" * 10_000)';
    expect([(await script(source))?.ending, (await call(source, '1'))?.ending]).toEqual(['output', 'output']);
  });

  it('processes refuses a seventieth', async () => {
    const source = 'import os, time\nfor _ in range(70):\n  if os.fork() == 0:\n    time.sleep(9)\n    os._exit(0)';
    expect((await script(source))?.error?.message).toContain('BlockingIOError');
  });

  it('disk refuses 40 MiB', async () => {
    expect((await script('open("file", "wb").write(bytes(40 * 2**20))'))?.error?.message).toContain('No space left');
  });
});

describe('a call fails, and the next test still runs, after', () => {
  it.each([
    ['sys.exit(0)', 'print(1) or sys.exit(0)'],
    ['os._exit(0)', 'print(1, flush=True) or os._exit(0)'],
    ['garbling its report', 'os.write(3, b"[") and 1'],
    ['killing the process that watches it', 'os.kill(os.getppid(), 9) or 1'],
    ['freezing the process that watches it', 'os.kill(os.getppid(), 19) or 1'],
    ['killing every process in the jail', 'os.kill(-1, 9) or 1'],
    ["opening the runner's memory", 'open(f"/proc/{os.getppid()}/mem") and 1'],
  ])('%s', async (_, text) => {
    expect(await calls('import os, sys', [text, '2'])).toMatchObject([
      { ending: 'crashed', output: '' },
      { ending: 'finished', output: '2' },
    ]);
  });
});

it('times out a program that freezes the whole jail, and serves the next', async () => {
  const found = await calls('import os', ['os.kill(-1, 19)', '2'], { cpuMs: 100 });
  expect(found.map((run) => run.ending)).toEqual(['time', 'finished']);
});

describe('a later test cannot see', () => {
  it.each([
    ['a global', 'seen.append(1)', 'bool(seen)'],
    ['a change to a module', 'setattr(os, "mark", 1)', 'hasattr(os, "mark")'],
    ['a file', 'open("/tmp/mark", "w").close()', 'os.path.exists("/tmp/mark")'],
    ['a process', 'os.fork() or time.sleep(9)', 'sum(name.isdigit() for name in os.listdir("/proc")) > 4'],
    ["a change to the runner's limits", 'resource.prlimit(2, 7, (99, 99))', 'resource.getrlimit(7) == (99, 99)'],
  ])('%s', async (_, leave, look) => {
    expect(await calls('import os, resource, time\nseen = []', [leave, look])).toMatchObject([
      { ending: 'finished' },
      { ending: 'finished', output: 'False' },
    ]);
  });
});

it("keeps out of a test's memory the inputs of later tests, and of earlier gradings", async () => {
  const source = `
import re
found = set()
with open("/proc/self/mem", "rb", buffering=0) as memory:
    for start, end in re.findall(r"(\\w+)-(\\w+) rw", open("/proc/self/maps").read()):
        memory.seek(int(start, 16))
        found.update(re.findall(rb"secret-(\\d)", memory.read(int(end, 16) - int(start, 16))))
print(*(digit.decode() for digit in found))`;
  // A long one is not overwritten by the next.
  const secret = (number: number, times = 1): Input => ({ kind: 'stdin', text: `secret-${number} `.repeat(times) });
  expect(outputs(await runs(source, [secret(1), secret(2, 2000)]))[0]).toBe('1\n');
  expect(outputs(await runs(source, [secret(3)]))).toEqual(['3\n']);
});
