import { describe, expect, it } from 'vitest';
import type { Input, Settings } from '../sandbox.js';
import { javaToolchain } from './index.js';
import { calls, mainOf, runsOf, SETTINGS, stdin, useSandbox } from './testing/requests.js';

const sandbox = useSandbox();
const execute = (source: string, inputs: Input[], settings: Partial<Settings> = {}) =>
  sandbox().execute(source, inputs, { ...SETTINGS, ...settings });
const runs = async (...args: Parameters<typeof execute>) => runsOf(await execute(...args));
const outputs = async (...args: Parameters<typeof execute>) => (await runs(...args)).map((run) => run.output);
const endings = async (...args: Parameters<typeof execute>) => (await runs(...args)).map((run) => run.ending);
const QUICK = { cpuMs: 100 };

describe('forms of submission', () => {
  it.each([
    ['a bare method', 'public int add(int a, int b) { return a + b; }'],
    ['a static method that uses java.util', 'static int add(int a, int b) { return List.of(a).get(0) + b; }'],
    ['imports and fields', 'import java.math.*;\nint[] z = {0};\nint add(int a, int b) { return a + b + z[0]; }'],
    ['a method beside a class', 'class Box { int n = 3; }\nint add(int a, int b) { return new Box().n + b; }'],
    ['a public class of any name', 'public class Sums { int add(int a, int b) { return a + b; } }'],
    [
      'classes in a package',
      'package a.b;\nclass H {}\n@SuppressWarnings({"x"}) class S { static int add(int a, int b) { return a + b; } }',
    ],
    ['a byte order mark, CRLF and a last comment', '\uFEFFint add(int a, int b) {\r\n  return a + b;\r\n} // class é'],
  ])('calls %s', async (_, source) => {
    expect(await outputs(source, calls('add(3, 4)', 'add(3, 1 + 1)'))).toEqual(['7', '5']);
  });

  it('runs main on standard input', async () => {
    const body = 'var in = new java.util.Scanner(System.in); System.out.println(in.next() + in.nextInt() * 2);';
    expect(await outputs(mainOf(body), stdin('é 2\n', 'b 5'))).toEqual(['é4\n', 'b10\n']);
  });

  it("runs the doctor's probe", async () => {
    expect(await outputs(javaToolchain.probe.source, stdin(''))).toEqual([javaToolchain.probe.output]);
  });

  it('gives each test fresh static fields', async () => {
    expect(await outputs('static int n; int next() { return ++n; }', calls('next()', 'next()'))).toEqual(['1', '1']);
  });

  it('forgets the classes of an earlier program', async () => {
    await runs('class Helper { static int one() { return 1; } }', calls('one()'));
    expect(await execute('int one() { return Helper.one(); }', calls('one()'))).toMatchObject({ compiled: false });
  });

  it('passes the flags to javac', async () => {
    const source = 'int one() { var n = 1; return n; }';
    expect(await execute(source, calls('one()'), { flags: ['-source', '9'] })).toMatchObject({ compiled: false });
    expect(await outputs(source, calls('one()'), { flags: ['--release', '11'] })).toEqual(['1']);
  });
});

describe('values', () => {
  it('writes each as the literal that makes it', async () => {
    const literals = [
      ...['1', '1L', '1.0', '1.0f', '(short) 1', "'1'", '"1"', 'true', 'null', 'Double.NaN', '"null"'],
      ...[String.raw`"a\"\n\\é\u0000\ud800"`, String.raw`'\''`, 'new int[]{}', 'new long[]{1L, -2L}'],
      ...['new String[]{"a, b", null}', 'new int[][]{new int[]{1}}', 'List.of(1, 2)', 'Map.of("a", 1, "b", 2)'],
    ];
    expect(await outputs('', calls(...literals))).toEqual(literals);
  });

  it('writes equal collections alike', async () => {
    const texts = calls('new LinkedList<>(Arrays.asList(1))', 'new TreeSet<>(Set.of(2, 1)).descendingSet()');
    expect(await outputs('', texts)).toEqual(['List.of(1)', 'Set.of(1, 2)']);
  });

  it('does not take an object for the value that it prints', async () => {
    const source =
      'class Seven { int n = 1; public String toString() { return "7"; } } Object f() { return new Seven(); }';
    expect(await outputs(source, calls('f()'))).toEqual(['new Seven(1)']);
  });

  it('passes strings as the literals they are', async () => {
    expect(await outputs('boolean f(String s) { return s == "a,\\n"; }', calls('f("a,\\n")'))).toEqual(['true']);
  });

  it('keeps what a call prints apart from its value', async () => {
    const source = 'int f() { System.out.print("7"); return 1; }';
    expect(await runs(source, calls('f()'))).toEqual([{ ending: 'finished', output: '1', printed: '7' }]);
  });
});

describe('errors', () => {
  const prelude = 'import java.math.*;\nint half(int n) {\n  return 10 / n;\n}\n';

  it("are at the student's own line and column, whatever the prelude", async () => {
    expect(await execute('import java.io.*;\nint f() {\n\treturn half(x);\n}', calls('f()'), { prelude })).toEqual({
      compiled: false,
      diagnostics: [{ message: 'cannot find symbol\n  symbol: variable x', line: 3, column: 14 }],
    });
  });

  it.each([
    ['int f() {\n  if (true) return 1;\n}', 'missing return statement', 3],
    ['int f() {\n  int n;\n  return n;\n}', 'variable n might not have been initialized', 3],
    ['int f() {\n  return 1\n}', "';' expected", 2],
    ['int f() {\n  return 1;\n\n', 'reached end of file while parsing', 2],
  ])('include those of %j', async (source, message, line) => {
    expect(await execute(source, calls('f()'))).toMatchObject({ diagnostics: [{ message, line }] });
  });

  it.each(['int g(int n) { return n; }', 'int f(String s) { return 1; }', 'private int f(int n) { return n; }'])(
    'say that the tests cannot call %s, without giving the input',
    async (source) => {
      const execution = await execute(source, calls('f(4321)'));
      expect(execution).toMatchObject({ diagnostics: [{ message: expect.stringMatching(/cannot call/), line: null }] });
      expect(JSON.stringify(execution)).not.toMatch(/4321|Student|Rung/);
    },
  );

  it('say that main is missing', async () => {
    expect(await execute('class A {}', stdin(''))).toMatchObject({
      diagnostics: [{ message: expect.stringContaining('static void main'), line: null }],
    });
  });

  it('refuse a program nested too deeply for javac', async () => {
    const source = `int f() { return ${'('.repeat(30_000)}1${')'.repeat(30_000)}; }`;
    expect(await execute(source, calls('f()'))).toMatchObject({ compiled: false });
  });

  it("give an exception's message and the student's line", async () => {
    expect(await runs('int f(int n) {\n  return half(n);\n}', calls('f(0)', 'f(5)'), { prelude })).toEqual([
      { ending: 'crashed', output: '', error: { message: 'ArithmeticException: / by zero', line: 2 } },
      { ending: 'finished', output: '2' },
    ]);
  });

  it('keep what a program printed before it crashed', async () => {
    expect(await runs(mainOf('System.out.print("a"); args[0].trim();'), stdin(''))).toMatchObject([
      { ending: 'crashed', output: 'a' },
    ]);
  });
});

describe('limits', () => {
  it.each([
    ['an endless loop', 'while (n > 0) {}'],
    ['a loop that catches Throwable', 'while (n > 0) try { for (;;) {} } catch (Throwable t) {}'],
    ['a loop whose finally returns', 'try { while (n > 0) {} } finally { if (n > 0) return 0; }'],
    ['a sleeper', 'try { Thread.sleep(n * 60000); } catch (Exception e) {}'],
    ['a loop inside the library', 'if (n > 0) java.util.stream.Stream.generate(() -> 1).count();'],
  ])('stop %s, and go on to the next test', async (_, body) => {
    expect(await endings(`int f(int n) { ${body} return 0; }`, calls('f(1)', 'f(0)'), QUICK)).toEqual([
      'time',
      'finished',
    ]);
  });

  it("count the CPU time of a program's other threads", async () => {
    const body = 'new Thread(() -> { while (true) {} }).start();';
    expect(await endings(mainOf(body), stdin(''), QUICK)).toEqual(['time']);
  });

  it('wait for a thread that does the work of main', async () => {
    const body = 'new Thread(null, () -> System.out.print("done"), "deep", 1 << 24).start();';
    expect(await runs(mainOf(body), stdin(''))).toEqual([{ ending: 'finished', output: 'done' }]);
  });

  it('end endless recursion', async () => {
    expect(await runs('int f() { return f(); }', calls('f()'))).toMatchObject([
      { ending: 'crashed', error: { message: 'StackOverflowError', line: 1 } },
    ]);
  });

  it('bound memory', async () => {
    const source = 'int f(int n) { return new long[n].length; }';
    expect(await endings(source, calls('f(100000000)', 'f(1)'))).toEqual(['memory', 'finished']);
  });

  it('bound threads', async () => {
    const sleeper = '() -> { try { Thread.sleep(60000); } catch (Exception e) {} }';
    const source = `int f() { for (int i = 0; i < 100; i++) new Thread(${sleeper}).start(); return 0; }`;
    expect(await endings(source, calls('f()'))).toEqual(['memory']);
  });

  it('bound output', async () => {
    expect(await endings(mainOf('while (true) System.out.println("x".repeat(9999));'), stdin(''))).toEqual(['output']);
  });

  it('bound a value that holds itself', async () => {
    const source = 'Object f() { Object[] a = {null}; a[0] = a; return a; }';
    expect(await endings(source, calls('f()'))).toEqual(['output']);
  });

  it("bound an exception's own methods", async () => {
    const source = 'int f() { throw new Error() { public String getMessage() { while (true) {} } }; }';
    expect(await endings(source, calls('f()'), QUICK)).toEqual(['crashed']);
  });
});

describe('forgeries', () => {
  it('lets a whole program exit with 0, and nothing after that counts', async () => {
    const body = 'System.out.print("a"); try { System.exit(0); } finally { System.out.print("b"); }';
    expect(await runs(mainOf(body), stdin(''))).toEqual([{ ending: 'finished', output: 'a' }]);
  });

  it('fails any other exit status', async () => {
    expect(await runs(mainOf('Runtime.getRuntime().exit(3);'), stdin(''))).toMatchObject([
      { ending: 'crashed', error: { message: 'exit status 3' } },
    ]);
  });

  it('fails a call that exits, even if it catches the exit', async () => {
    const source = 'int f() { try { System.exit(0); } catch (Throwable t) {} return 1; }';
    expect(await runs(source, calls('f()'))).toMatchObject([{ ending: 'crashed', output: '' }]);
  });

  it('fails a test that ends the JVM by reflection, and runs the next', async () => {
    const source = `int f(int n) throws Exception {
      if (n > 0) System.class.getMethod("exit", int.class).invoke(null, 0);
      return n;
    }`;
    expect(await endings(source, calls('f(1)', 'f(0)'))).toEqual(['crashed', 'finished']);
  });

  it('does not take what is written to the real standard output for a reply', async () => {
    const body = 'new java.io.FileOutputStream(java.io.FileDescriptor.out).write(new byte[] {0, 0, 0, 1, 55});';
    expect(await runs(mainOf(body), stdin(''))).toEqual([{ ending: 'finished', output: '\0\0\0\u00017' }]);
  });

  it('lets no test leave anything in the JVM for another test or program', async () => {
    const source = 'String f(String s) { return System.setProperty("kept", s); }';
    expect(await outputs(source, calls('f("a")', 'f("b")'))).toEqual(['null', 'null']);
    expect(await outputs('Integer f() { return Integer.getInteger("kept"); }', calls('f()'))).toEqual(['null']);
  });
});
