/** Each expected output is what the language's own toolchain gives, and null where its exit status is not 0. */
import { afterAll, describe, expect, it } from 'vitest';
import { openSandbox } from './index.js';
import type { Input, Language, Run, Sandbox } from './sandbox.js';

const SETTINGS = { flags: [], prelude: '', cpuMs: 3000 };
const STDIN: Input = { kind: 'stdin', text: '7 é\n' };

const sandboxes = new Map<Language, Sandbox>();
afterAll(() => Promise.all([...sandboxes.values()].map((sandbox) => sandbox.close())));

/** Twice over, to show that the first run leaves the second unharmed. */
async function expectOutput(language: Language, source: string, output: string | null, input = STDIN) {
  const sandbox = sandboxes.get(language) ?? (await openSandbox(language));
  sandboxes.set(language, sandbox);
  const inputs = [input, input];
  const outputsOf = (runs?: Run[] | null) => runs?.map((run) => (run.ending === 'finished' ? run.output : null));
  const execution = await sandbox.execute(source, inputs, SETTINGS);
  expect(execution.compiled ? outputsOf(execution.runs) : execution, 'executed').toEqual([output, output]);
  const limits = { stepLimits: [200_000, 200_000], outputLimit: 1000, deadline: Number.POSITIVE_INFINITY };
  const [runs] = await sandbox.screen({ base: { source, slots: [] }, candidates: [[]], inputs, ...limits }, SETTINGS);
  expect(outputsOf(runs), 'screened').toEqual([output, output]);
}

describe('Python', () => {
  const DEEP = 'def f(n): return 1 if n == 1 else 1 + f(n - 1)\n';
  const POOL = 'import multiprocessing as m\ndef square(n): return n * n\n';

  it.each<[string, string, string | null]>([
    ['a pool', `${POOL}if __name__ == "__main__":\n  with m.Pool() as p: print(p.map(square, [2, 3]))`, '[4, 9]\n'],
    ['a large pool left open', `${POOL}print(m.Pool(12).map(square, [2]))`, '[4]\n'],
    ['a queue', `${POOL}q = m.Queue()\nm.Process(target=q.put, args=[5]).start()\nprint(q.get())`, '5\n'],
    ['an executor left open', 'import concurrent.futures as c\ne = c.ThreadPoolExecutor()\ne.submit(print, 1)', '1\n'],
    [
      'forty threads',
      'import threading as t\nb = t.Barrier(40, lambda: print(1))\nfor _ in range(40): t.Thread(target=b.wait).start()',
      '1\n',
    ],
    [
      'a thread with a huge stack',
      'import threading as t\nt.stack_size(2**28)\nt.Thread(target=print, args=[1]).start()',
      '1\n',
    ],
    ['a fork', 'import os\nif os.fork(): os.wait(); print(1)\nelse: print(2)', '2\n1\n'],
    ['recursion 999 deep', `${DEEP}print(f(999))`, '999\n'],
    ['recursion past the limit', `${DEEP}print(f(1010))`, null],
    [
      'recursion up to its own limit',
      `import sys\n${DEEP}print(sys.getrecursionlimit())\nsys.setrecursionlimit(3000)\nprint(f(2999))`,
      '1000\n2999\n',
    ],
    ['exit(0.0)', 'print(1)\nexit(0.0)', null],
    ['exit("")', 'print(1)\nexit("")', null],
    ['exit(False)', 'print(1)\nexit(False)', '1\n'],
    ['exit(256)', 'print(1)\nexit(256)', '1\n'],
    ['os._exit without a flush', 'import os\nprint(1, flush=True)\nprint(2)\nos._exit(0)', '1\n'],
    ['atexit', 'import atexit\natexit.register(print, 2)\nprint(1)', '1\n2\n'],
    ['destructors', 'class A(int):\n  def __del__(self): print(self)\na, b = A(1), A(2)', '1\n2\n'],
    ['a file left open on its output', 'out = open(1, "w")\nout.write("1")', '1'],
  ])('%s', (_, source, output) => expectOutput('python', source, output));

  it.each([
    ['recursion 999 deep', DEEP, 'f(999)', '999'],
    ['a pool', `${POOL}def f():\n  with m.Pool(2) as p: return p.map(square, [2, 3])`, 'f()', '[4, 9]'],
  ])('a call with %s', (_, source, text, value) => expectOutput('python', source, value, { kind: 'call', text }));
});

describe('Java', () => {
  it.each<[string, string, string | null]>([
    [
      'FileDescriptor.in and .out',
      `var in = new BufferedReader(new InputStreamReader(new FileInputStream(FileDescriptor.in)));
       var out = new PrintWriter(new FileOutputStream(FileDescriptor.out));
       System.out.print("a"); out.print(in.readLine()); out.close(); in.close();`,
      'a7 é',
    ],
    [
      '/dev/stdin and /dev/stdout',
      'try (var out = new PrintWriter("/dev/stdout")) { out.print(new Scanner(new File("/dev/stdin")).next()); }',
      '7',
    ],
    [
      'a flush after the exit',
      'var out = new FileWriter(FileDescriptor.out); try { out.write("a"); System.exit(0); } finally { out.flush(); }',
      '',
    ],
    ['an unflushed write', `System.out.write('a'); System.out.write('\\n'); System.out.write('b');`, 'a\n'],
    [
      'printing after a close',
      'System.out.print("a"); new PrintWriter(System.out).close(); System.out.print("b");',
      'a',
    ],
    ['reading after a close', 'new Scanner(System.in).close(); new Scanner(System.in).next();', null],
    [
      'a shutdown hook',
      'Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print("b"))); System.out.print("a");',
      'ab',
    ],
    [
      'a shutdown hook and an exit',
      'Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print("a"))); System.exit(256);',
      'a',
    ],
    ['a second thread that throws', 'System.out.print("a"); new Thread(() -> args[0].trim()).start();', 'a'],
  ])('%s', (_, body, output) => {
    const main = `public static void main(String[] args) throws Exception { ${body} }`;
    return expectOutput('java', `import java.io.*; import java.util.*; public class Main { ${main} }`, output);
  });
});

describe('C and C++', () => {
  const headers = ['stdio', 'stdlib', 'unistd', 'locale', 'wchar', 'wctype']
    .map((name) => `#include <${name}.h>\n`)
    .join('');

  it.each<[string, string, string | null]>([
    [
      'wide characters',
      'int n; wchar_t c; setlocale(LC_ALL, ""); wscanf(L"%d %lc", &n, &c); wprintf(L"%d√%lc", n, towupper(c));',
      '7√É',
    ],
    ['_exit without a flush', 'puts("a"); fflush(stdout); puts("b"); _exit(0);', 'a\n'],
  ])('%s', (_, body, output) => expectOutput('c', `${headers}int main(void) { ${body} return 0; }`, output));

  it('wcout', () => {
    const body = 'std::locale::global(std::locale("")); std::wcout << L"√" << 2;';
    return expectOutput('cpp', `#include <iostream>\nint main() { ${body} }`, '√2');
  });

  it('a call that prints wide characters', () =>
    expectOutput('c', `${headers}int f(void) { wprintf(L"a"); return 1; }`, '1', { kind: 'call', text: 'f()' }));
});
