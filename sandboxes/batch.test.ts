import { expect, it, onTestFinished } from 'vitest';
import type { BatchResult } from './batch.js';
import { openSandbox } from './index.js';
import type { Input, Language, Settings } from './sandbox.js';

const stdin = (...texts: string[]): Input[] => texts.map((text) => ({ kind: 'stdin', text }));
const calls = (...texts: string[]): Input[] => texts.map((text) => ({ kind: 'call', text }));

/** Each run as its output if it finished, and else as its ending. */
function brief(result: BatchResult): string {
  return Array.isArray(result)
    ? result.map((run) => (run.ending === 'finished' ? run.output : run.ending)).join()
    : result;
}

/** Runs the programs as one batch. Each comes with what is expected of it. */
async function expectBatch(language: Language, inputs: Input[], flags: string[], programs: [string, string][]) {
  const sandbox = await openSandbox(language);
  onTestFinished(() => sandbox.close());
  const settings: Settings = { flags, prelude: '', cpuMs: 200 };
  const sources = programs.map(([source]) => source);
  const results = (await sandbox.executeBatch?.({ sources, inputs, settings, briefMs: 30 })) ?? [];
  expect(results.map((result, at) => [sources[at], brief(result)])).toEqual(programs);
}

const c = (before: string, body: string) =>
  `#include <stdio.h>\n${before}\nint main(void) {\n  int n;\n  scanf("%d", &n);\n${body}\n}\n`;
const PRINT = '  printf("%d", f(n));\n  return 0;';

it('keeps apart C programs that use the same names, and leaves alone any that could reach another', () =>
  expectBatch(
    'c',
    stdin('1', '2'),
    [],
    [
      [c('#define K 2\nstruct s { int a; };\nint f(int n) { return K * n; }', PRINT), '2,4'],
      [c('#define K 3\ntypedef int s;\nstatic s f(s n) { return K * n * 1.e0; }', PRINT), '3,6'],
      [c('int f(int n);', PRINT), 'alone'],
      [c('', '  printf("%d", K);'), 'alone'],
      [c('#define printf(format, n) puts("no")\nint f(int n) { return n; }', PRINT), 'alone'],
      [c('int putchar(int n) { return n; }', '  putchar(n);'), 'alone'],
      [c('int abs(int n) { return 7; }', '  printf("%d", abs(n));'), 'alone'],
      [c('int seen[2];', '  seen[n] = 1;'), 'alone'],
      [c('#pragma pack(1)', ''), 'alone'],
      [`${c('', '')}/* never closed`, 'alone'],
      [`${c('', '')}struct open { int a; }`, 'alone'],
      [c('', '  if (n) n++; else'), 'alone'],
      [c('', '  while (n < 0) /* ; */'), 'alone'],
      [c('static', ''), 'alone'],
      [c('unsigned', ''), 'alone'],
      [c('', "  putchar('0' + n); /* f's end */"), '1,2'],
      [c('', '  while (n == 1) continue;\n  printf("n");\n  return n - 2;'), 'time,n'],
      [c('', '  return n - 1;'), ',crashed'],
    ],
  ));

it('gives up a batch in which a C program has hidden its definition of a library function', () =>
  expectBatch(
    'c',
    stdin('1'),
    [],
    [
      [c('int (putchar)(int n) { return n; }', ''), 'alone'],
      [c('', "  putchar('a');"), 'alone'],
      [c('', "  putchar('b');"), 'alone'],
    ],
  ));

it("holds each C program to the course's flags", () =>
  expectBatch(
    'c',
    stdin('1'),
    ['-Wall', '-Werror', '-ansi', '-pedantic'],
    [
      [c('', '  return 0; // one'), 'does not compile'],
      [c('', '  return 0; // two'), 'does not compile'],
      [c('', '  printf("%d", n);'), 'does not compile'],
      [c('', '  int late = n;\n  return late;'), 'does not compile'],
      [c('', '  if (n) n++;\n         n++;\n  return 0;'), 'alone'],
      [c('int f(int n) { return n; }', PRINT), '1'],
    ],
  ));

it('grades Java methods as `execute` does, however many steps they take', () =>
  expectBatch(
    'java',
    calls('f(1)', 'f(2)'),
    [],
    [
      ['int f(int n) { return 2 * n; }', '2,4'],
      ['int f(int n) { if (n > 0) return n; }', 'does not compile'],
      ['int f(int n) { return 2 / (n - 1); }', 'crashed,2'],
      ['int f(int n) { for (int i = 0; i < 100000; i++) n++; return n; }', '100001,100002'],
      ['int f(int n) { while (n == 1) {} return n; }', 'time,2'],
      ['int f(int n) { return f(n); }', 'crashed,crashed'],
      ['static int calls; int f(int n) { return ++calls; }', 'alone'],
      ['static /* ( */ int calls; int f(int n) { return ++calls; }', 'alone'],
      ['int f(int n) { System.setProperty("a", "b"); return n; }', 'alone'],
      ['int g(int n) { return n; }', 'alone'],
    ],
  ));
