import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Input, type Run, type Sandbox, SandboxError, type Settings } from '../sandbox.js';
import { cToolchain } from './index.js';

const SETTINGS: Settings = { flags: [], prelude: '', cpuMs: 1000 };
const STRICT = ['-Wall', '-Wextra', '-Werror', '-ansi', '-pedantic'];
const HEADERS = ['stdio', 'stdlib', 'string', 'unistd', 'signal', 'fcntl', 'sys/resource', 'sys/stat', 'sys/wait'];

let sandbox: Sandbox;
beforeAll(async () => {
  sandbox = await cToolchain.open();
});
afterAll(() => sandbox.close());

const stdin = (...texts: string[]): Input[] => texts.map((text) => ({ kind: 'stdin', text }));
const calls = (...texts: string[]): Input[] => texts.map((text) => ({ kind: 'call', text }));
const program = (body: string) =>
  `#define _GNU_SOURCE\n${HEADERS.map((name) => `#include <${name}.h>\n`).join('')}int main(void) { ${body} return 0; }`;

async function runs(source: string, inputs = stdin(''), settings: Partial<Settings> = {}): Promise<Run[]> {
  const execution = await sandbox.execute(source, inputs, { ...SETTINGS, ...settings });
  if (!execution.compiled) throw new Error(JSON.stringify(execution.diagnostics));
  return execution.runs;
}

async function diagnostics(source: string, settings: Partial<Settings> = {}, inputs = stdin('')) {
  const execution = await sandbox.execute(source, inputs, { ...SETTINGS, ...settings });
  return execution.compiled ? [] : execution.diagnostics;
}

const endings = async (...args: Parameters<typeof runs>) => (await runs(...args)).map((run) => run.ending);

describe('a program', () => {
  test('reads a regular file, links the maths library and prints UTF-8', async () => {
    const body = 'double x; scanf("%lf", &x); rewind(stdin); printf("√%c=%g", getchar(), __builtin_sqrt(x));';
    expect(await runs(program(body), stdin('9', '4'))).toEqual([
      { ending: 'finished', output: '√9=3' },
      { ending: 'finished', output: '√4=2' },
    ]);
  });

  test('may have a byte order mark and CRLF, after a prelude too', async () => {
    expect(
      await endings('\uFEFFint main(void) {\r\n return ZERO;\r\n}\r\n', stdin(''), { prelude: '#define ZERO 0' }),
    ).toEqual(['finished']);
  });

  test('fails by a signal or an exit status', async () => {
    const found = await runs(program("if (getchar() == 's') *(volatile int *)0 = 1; exit(3);"), stdin('s', 'e'));
    expect(found.map((run) => [run.ending, run.error?.message])).toEqual([
      ['crashed', 'SIGSEGV'],
      ['crashed', 'exit status 3'],
    ]);
  });
});

describe('diagnostics', () => {
  test("are at the student's own lines, and keep their warning's tag", async () => {
    const found = await diagnostics('int main(void) {\n  int idle;\n  return 0;\n}\n', {
      flags: STRICT,
      prelude: 'int a;\nint b;\n',
    });
    expect(found).toEqual([{ message: "unused variable 'idle' [-Werror=unused-variable]", line: 2, column: 7 }]);
  });

  test('include what the linker missed', async () => {
    expect(await diagnostics('int main(void) {\n  pritnf("x");\n}')).toContainEqual(
      expect.objectContaining({ line: 2, message: expect.stringContaining('pritnf') }),
    );
    expect(await diagnostics('int x;')).toEqual([
      { message: "undefined reference to 'main'", line: null, column: null },
    ]);
  });

  test("never blame the student for a problem's bad flag", async () => {
    await expect(diagnostics(program(''), { flags: ['-std=c1000'] })).rejects.toThrow(SandboxError);
  });

  test('report a program that makes the compiler write too much', async () => {
    expect(await diagnostics('char big[20 << 20] = {1}; int main(void) { return 0; }')).not.toEqual([]);
  });
});

describe('limits', () => {
  const cpuMs = 100;

  test('stop a loop that ignores signals', async () => {
    const body = 'sigset_t all; sigfillset(&all); sigprocmask(SIG_BLOCK, &all, 0); for (;;);';
    expect(await endings(program(body), stdin(''), { cpuMs })).toEqual(['time']);
  });

  test('count the CPU of child processes', async () => {
    expect(await endings(program('if (!fork()) for (;;); wait(0);'), stdin(''), { cpuMs })).toEqual(['time']);
  });

  test('stop a long sleep but allow a short one', async () => {
    const body = "usleep(getchar() == 'l' ? 60000000 : 150000);";
    expect(await endings(program(body), stdin('l', 's'), { cpuMs })).toEqual(['time', 'finished']);
  });

  test('bound memory', async () => {
    const body = 'for (int i = 0; i < 300; i++) memset(malloc(1 << 20), 1, 1 << 20);';
    expect(await endings(program(body), stdin(''), { cpuMs: 10_000 })).toEqual(['memory']);
  });

  test('bound output', async () => {
    expect(await endings(program('for (int i = 0; i < 300000; i++) puts("flood");'))).toEqual(['output']);
  });

  test('bound processes, and end them with the test', async () => {
    const body = 'int n = 0, pid; while (n < 60 && (pid = fork()) >= 0) { if (!pid) pause(); n++; } printf("%d", n);';
    const [first, second] = (await runs(program(body), stdin('', ''))).map((run) => Number(run.output));
    expect(first).toBeLessThan(32);
    expect(second).toBe(first);
  });

  test('bound the disk', async () => {
    const body = `static char block[1 << 20]; int n = 0; char name[9];
      do sprintf(name, "%d", n); while (write(creat(name, 0600), block, sizeof block) == sizeof block && ++n < 80);
      printf("%d", n);`;
    const [run] = await runs(program(body), stdin(''), { cpuMs: 5000 });
    expect(Number(run?.output)).toBeLessThanOrEqual(64);
  });
});

describe('a test', () => {
  test('finds nothing that an earlier one left', async () => {
    const body = 'printf("%d", mkdir("den", 0700)); creat("den/note", 0600); chmod("den", 0); chmod(".", 0);';
    expect((await runs(program(body), stdin('', ''))).map((run) => run.output)).toEqual(['0', '0']);
  });

  test("cannot open its runner's reply stream", async () => {
    const body =
      'char path[40]; sprintf(path, "/proc/%d/fd/1", getppid()); printf("%d %d", open(path, O_WRONLY), dup(3));';
    expect((await runs(program(body)))[0]?.output).toBe('-1 -1');
  });

  test.each([
    ['kills', 'kill(getppid(), SIGKILL);', 'crashed'],
    ['freezes', 'kill(getppid(), SIGSTOP);', 'time'],
    ['hobbles', 'prlimit(getppid(), RLIMIT_STACK, &(struct rlimit){65536, 65536}, 0);', 'crashed'],
  ])('that %s its runner fails, and the next is unharmed', async (_, harm, ending) => {
    expect(await endings(program(`if (getchar() == 'x') ${harm}`), stdin('x', ''), { cpuMs: 200 })).toEqual([
      ending,
      'finished',
    ]);
  });
});

describe('a call', () => {
  test("gives its value apart from what it prints, and ignores the program's main", async () => {
    const source =
      '#include <stdio.h>\nint add(int a, int b) { puts("hi"); return a + b; }\nint main(void) { return 1; }\n';
    expect(await runs(source, calls('add(1, 2)'), { flags: STRICT })).toEqual([
      { ending: 'finished', output: '3', printed: 'hi\n' },
    ]);
  });

  test('is written as a literal', async () => {
    const found = await runs('', calls('-5L', '100.0', '0.1f', '0.1 + 0.2', '"a\\"\\n"', '(char *)0'));
    expect(found.map((run) => run.output)).toEqual(['-5', '100.0', '0.1', '0.30000000000000004', '"a\\"\\n"', 'NULL']);
  });

  test('fails if the program exits instead of returning', async () => {
    expect(await endings('void exit(int); int f(void) { exit(0); }', calls('f()'))).toEqual(['crashed']);
  });

  test('cannot find a later call in its own executable', async () => {
    const source = `#include <stdlib.h>\nint f(const char *s) { return system("grep -q 'hidde[n]' main") == 0; }`;
    const execution = await sandbox.execute(source, calls('f("public")', 'f("hidden")'), SETTINGS, 1);
    expect(execution.compiled && execution.runs.map((run) => run.output)).toEqual(['0', '1']);
  });

  test('of a missing function does not compile', async () => {
    expect((await diagnostics('int sum;', {}, calls('add(1, 2)')))[0]?.message).toContain('add');
  });
});

test('sanitizing finds overruns, overflow and unset variables, but not leaks', async () => {
  const body = `int a[2] = {0}, unset, c = getchar(); malloc(9);
    if (c == 'a') printf("%d", a[c - 'a' + 2]);
    if (c == 'o') printf("%d", c * 100000000);
    if (c == 'u') printf("%d", unset > 5);`;
  expect(await sandbox.sanitize?.(program(body), stdin('a', 'o', 'u', ''), SETTINGS)).toEqual([
    false,
    false,
    false,
    true,
  ]);
});
