import { chmodSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { libraryFolder, NotInstalled } from '../libraries.js';
import { filePart, joinOutcome, statusPart } from '../outcome.js';
import type { Call, Input, Settings } from '../sandbox.js';
import { pythonToolchain } from './index.js';

const sandbox = await pythonToolchain.open();
afterAll(() => sandbox.close());

const SETTINGS: Settings = { flags: [], prelude: '', cpuMs: 2000 };
const call = (text: string, more: Partial<Call> = {}): Input => ({ kind: 'call', text, ...more });
const stdin = (text: string, more: Partial<Call> = {}): Input => ({ ...more, kind: 'stdin', text });
const file = (name: string, text: string) => ({ name, text });

/** What grading answers, which screening must answer too, for each of two candidates. */
async function answers(source: string, inputs: Input[], changes: Partial<Settings> = {}): Promise<string[]> {
  const settings = { ...SETTINGS, ...changes };
  const limits = { stepLimits: inputs.map(() => 1000), outputLimit: 200, deadline: Infinity };
  const execution = await sandbox.execute(source, inputs, settings);
  const screened = await sandbox.screen(
    { base: { source, slots: [] }, candidates: [[], []], inputs, ...limits },
    settings,
  );
  const [graded = [], ...others] = [execution.compiled ? execution.runs : [], ...screened].map((runs) =>
    runs?.map(({ ending, output }) => (ending === 'finished' ? output : ending)),
  );
  expect(others).toEqual([graded, graded]);
  return graded;
}

describe('a call', () => {
  const source = `print("loading")
count = 0
def sum(items): return "mine"
def shop(): return count
def add(items):
    global count
    count += 1
    items.append(count)
    print("né", count)
def fail(): raise KeyError(1)
def ask(): return input("Name? ")
`;

  it('has set-up and helpers, which overwrite nothing of the program', async () => {
    const inputs = [
      call('items, count', { setup: 'items = []\nadd(items)' }),
      call('twice(), shop()', { helpers: ['import math', 'def twice(): return 2 * math.floor(count + 1.5)'] }),
      call('shop()', { setup: 'count = 7' }),
      call('sum([1])', { helpers: ['import math'] }),
      call('shop.shop(), sum([1])', { helpers: ['import shop'] }),
    ];
    expect(await answers(source, inputs, { name: 'shop.py' })).toEqual(['([1], 1)', '(2, 0)', '0', "'mine'", '(0, 1)']);
  });

  it('answers with what its expression raises or prints', async () => {
    const inputs = [
      call('fail()', { raises: { type: 'LookupError' } }),
      call('fail()', { raises: { type: 'KeyError', message: true } }),
      call('fail()', { raises: { type: 'ValueError' } }),
      call('1', { setup: 'fail()', raises: { type: 'KeyError' } }),
      call('add([])', { raises: { type: 'KeyError' } }),
      call('add([])', { setup: 'add([])', prints: true }),
      call('ask()', { stdin: 'Ada\n', prints: true }),
      call('ask()'),
    ];
    expect(await answers(source, inputs)).toEqual([
      ...['raises LookupError', 'raises KeyError: 1', 'crashed', 'crashed', 'None'],
      ...['"né 2\\n"', '"Name? "', 'crashed'],
    ]);
  });
});

describe('a test', () => {
  it('gives arguments and files, and sees the files and status that are left', async () => {
    const source = `import os, sys
open("out/b.txt", "a").write(open("a.txt").read() + input("More? "))
(os._exit if len(sys.argv) > 2 else sys.exit)(int(sys.argv[1]))`;
    const more = {
      files: [file('a.txt', 'x'), file('out/b.txt', '>')],
      written: ['out/b.txt', 'c'],
      status: true as const,
    };
    const inputs = [stdin('y', { ...more, args: ['3'] }), stdin('y', { ...more, args: ['3', 'now'] })];
    const parts = [filePart('out/b.txt', '>xy'), filePart('c', null), statusPart(3)];
    const expected = joinOutcome({ printed: '', parts });
    const others = [stdin('y', { ...more, args: ['x'] }), stdin('y', { args: ['0'] })];
    const found = await answers(source, [...inputs, ...others], { quietPrompts: true });
    expect(found).toEqual([expected, expected, 'crashed', 'crashed']);
  });

  it('fixes the random numbers, whatever seed the program chooses', async () => {
    const source = 'from random import *\nimport time\nseed(time.time())\nprint(randrange(1000))';
    expect(await answers(source, [stdin('', { seed: 1 }), stdin('', { seed: 2 })])).toEqual(['137\n', '978\n']);
  });
});

describe('a program with a name', () => {
  const source = 'def half(n):\n    return 10 // n\n';
  const main = file('main.py', 'from lib.maths import half\nn = int(input())\nprint(half(n) + 1 // (n - 1))');
  const settings: Settings = { ...SETTINGS, name: 'lib/maths.py', entry: 'main.py', files: [main] };

  it('is imported by the entry file, and has lines of its own', async () => {
    expect(await answers(source, [stdin('5')], settings)).toEqual(['2\n']);
    expect(await sandbox.cover({ source, slots: [] }, [stdin('5')], [99], settings)).toEqual([[1, 2]]);
    const execution = await sandbox.execute(source, [stdin('0'), stdin('1')], settings);
    const message = expect.stringContaining('ZeroDivisionError');
    expect(execution.compiled && execution.runs.map(({ error }) => error)).toEqual([
      { message, line: 2 },
      { message, elsewhere: { file: 'main.py', line: 3 } },
    ]);
    const traced = await sandbox.trace('def half(n):\n    return _rung_.see(0, n)', stdin('5'), settings);
    expect(traced?.log).toBe('w0 1 5');
  });

  it('is part of its package', async () => {
    const files = [file('lib/__init__.py', 'from .maths import half'), file('lib/ten.py', 'TEN = 10')] as const;
    const inputs = [call('half(2)'), call('lib.half is half is maths.half', { helpers: ['import lib, maths'] })];
    const relative = 'from .ten import TEN\ndef half(n): return TEN // n';
    expect(await answers(relative, inputs, { name: 'lib/maths.py', files })).toEqual(['5', 'True']);
  });

  it("is told from another file's syntax error", async () => {
    const execution = await sandbox.execute(source, [], { ...settings, files: [file('main.py', '\nif')] });
    expect(execution).toMatchObject({ compiled: false, diagnostics: [{ file: 'main.py', line: 2 }] });
  });
});

it("imports a course's library once, and cannot change it", async () => {
  const root = mkdtempSync('/tmp/rung-libraries-');
  vi.stubEnv('RUNG_LIBRARIES', `${root}/all`);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(root, { recursive: true });
  });
  const libraries = ['tables==1.0'];
  await expect(answers('', [], { libraries })).rejects.toThrow(NotInstalled);
  const folder = libraryFolder('python', libraries);
  mkdirSync(folder, { recursive: true });
  chmodSync(root, 0o755);
  writeFileSync(`${folder}/tables.py`, 'import os\nLOADER = os.getpid()');
  const inputs = [call('tables.LOADER != os.getpid()'), call('open(tables.__file__, "w")')];
  expect(await answers('import os, tables', inputs, { libraries })).toEqual(['True', 'crashed']);
});
