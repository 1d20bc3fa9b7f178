import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Base, Input, Run, Sandbox, Screening, Settings, Splice } from '../sandbox.js';
import { insertBefore, marked, replace } from '../schema/testing/marks.js';
import { applySplices } from '../splice.js';
import { cToolchain } from './index.js';

const SETTINGS: Settings = { flags: [], prelude: '', cpuMs: 200 };
const stdin = (...texts: string[]): Input[] => texts.map((text) => ({ kind: 'stdin', text }));
const INPUTS = stdin('3 1 2 3 left over', '2 5 -7', '0');

const base = marked(`#include <stdio.h>
#include <stdlib.h>
#define SCALE 1
enum { START = 0 };
int total = START;
static int seen[100000];
int twice(int x) «{ static int calls; ·«return 2 * x + calls++;» }»
int main(void) «{
  ·int n, i, *cells = ⟨malloc(40)⟩;
  ·double half = ⟨1 / 2⟩;
  ·«scanf("%d", &n);»
  ·«for (i = 0; ‹i < n›; i++) «{
    ·«scanf("%d", &cells[i % 10]);»
    ·«if (‹cells[i % 10] > 0›)
      «total += cells[i % 10] * SCALE;»
    else
      «seen[99999]++;»»
  ·}»»
  ·«printf("%d %d %g\\n", twice(total), seen[99999], half);»
·}»
`);
const inserting = (text: string) => [insertBefore(base, 'printf', text)];

let sandbox: Sandbox;
beforeAll(async () => {
  sandbox = await cToolchain.open();
});
afterAll(() => sandbox.close());

function screen(candidates: Splice[][], changes: Partial<Screening> = {}, settings = SETTINGS) {
  const inputs = changes.inputs ?? INPUTS;
  const limits = { stepLimits: inputs.map(() => 1000), outputLimit: 100, deadline: Number.POSITIVE_INFINITY };
  return sandbox.screen({ base, candidates, inputs, ...limits, ...changes }, settings);
}

const gist = (runs: Run[] | null) => runs?.map((run) => (run.ending === 'finished' ? run.output : run.ending)) ?? null;

async function expectAgreement(candidates: Splice[][], of: Base = base, inputs = INPUTS) {
  const truths = [];
  for (const candidate of candidates) {
    const execution = await sandbox.execute(applySplices(of.source, candidate), inputs, SETTINGS);
    truths.push(gist(execution.compiled ? execution.runs : null));
  }
  expect((await screen(candidates, { base: of, inputs })).map(gist)).toEqual(truths);
}

describe('screening agrees with grading', () => {
  test('on edits in slots, with fresh globals, heap and streams for each run', () =>
    expectAgreement([
      [],
      [replace(base, 'i < n', 'i < n - 1')],
      [replace(base, '1 / 2', '1 / 2.0')],
      [replace(base, 'seen[99999]++;', 'break;')],
      [replace(base, 'i < n', 'i + 1 < n'), replace(base, '2 * x', '3 * x')],
      [{ ...insertBefore(base, 'printf', 'int total = 4;'), declares: true }],
      inserting('puts("bye"); exit(0);'),
      inserting('return 2;'),
      inserting('fflush(stdin); putchar(getchar() == EOF ? 69 : 77); ungetc(65, stdin);'),
      inserting('cells[0] = 9; cells = realloc(cells, 4000); total = cells[0]; free(cells);'),
    ]));

  test('on edits outside slots, which share a compiler run', () =>
    expectAgreement([
      [replace(base, 'SCALE 1', 'SCALE 2')],
      [replace(base, 'SCALE 1', 'SCALE 2'), replace(base, '2 * x', 'x')],
      [replace(base, 'SCALE 1', 'SCALE nothing')],
      [replace(base, 'START = 0', 'START = 5')],
      [replace(base, 'int x)', 'int x, int y)'), replace(base, 'twice(total)', 'twice(total, 1)')],
      [insertBefore(base, 'int twice', '}')],
    ]));

  test('on variants that do not compile or link', () =>
    expectAgreement([
      inserting('ghost++;'),
      inserting('ghost--;'),
      inserting('twice(1, 2);'),
      [replace(base, 'i < n', 'i <')],
      [replace(base, '1 / 2', 'cells')],
      inserting('nowhere();'),
      inserting('total++;'),
    ]));

  test('on crashes, each of which spares the runs after it', () =>
    expectAgreement(
      [
        'total /= n;',
        'puts((char *)8);',
        'abort();',
        'free(cells); free(cells);',
        'for (i = 0;; i += 999) seen[i] = 1;',
      ].flatMap((text) => [inserting(text), []]),
    ));

  test('on programs that need a process for each run', () =>
    expectAgreement([
      inserting('total = rand() % 100;'),
      inserting('fclose(stdout); return 0;'),
      inserting('abort();'),
      [],
    ]));

  test('on calls', () => {
    const inputs: Input[] = ['twice(4)', 'twice(-1)'].map((text) => ({ kind: 'call', text }));
    const edits = [
      replace(base, '2 * x', 'puts("noise") * 0'),
      replace(base, 'int twice', 'double twice'),
      replace(base, 'int x', 'char x'),
    ];
    return expectAgreement([[], ...edits.map((edit) => [edit])], base, inputs);
  });
});

describe('screening stops', () => {
  test.each([
    ['a while loop', 'while (getchar() != 0);', 'time'],
    ['a do loop', 'do n++; while (1);', 'time'],
    ['a goto loop', 'again: goto again;', 'time'],
    ['runaway recursion', 'main();', 'time'],
    ['a loop in a process of its own', 'rand(); for (;;);', 'time'],
    ['a loop that takes no steps', '__asm__(".Lspin: " SPIN " .Lspin");', 'time'],
    ['a hoarder of memory', 'while (malloc(1 << 24));', 'time'],
    ['an endless printer', 'for (;;) puts("more");', 'output'],
    ['a program that kills the harness', 'kill(getppid(), 9);', 'crashed'],
  ])('%s', async (_, text, ending) => {
    const prelude = `#include <signal.h>\n#include <unistd.h>\n#define SPIN "${process.arch === 'x64' ? 'jmp' : 'b'}"`;
    const found = await screen([[], inserting(text), []], { inputs: stdin('0') }, { ...SETTINGS, prelude });
    expect(found.map(gist)).toEqual([['0 0 0\n'], [ending], ['0 0 0\n']]);
  });

  test('at the deadline', async () => {
    expect(await screen([[], inserting('n++;')], { deadline: 0 })).toEqual([null, null]);
  });
});

test('steps count loop turns and calls', async () => {
  const [runs] = await screen([[]]);
  expect(runs?.map((run) => run.steps)).toEqual([5, 4, 2]);
});

test('warnings are ignored, and an unset local is not zero', async () => {
  const settings = { ...SETTINGS, flags: ['-Wall', '-Werror', '-pedantic'] };
  const [runs] = await screen([inserting('{ int unset; total = unset != 0; }')], { inputs: stdin('0') }, settings);
  expect(gist(runs ?? null)).toEqual(['2 0 0\n']);
});

test('coverage lists the lines reached, even by a run that then fails', async () => {
  expect(await sandbox.cover(base, stdin('1 5', '0', '9999 -1'), [100, 100, 1], SETTINGS)).toEqual([
    [7, 8, 11, 12, 13, 14, 15, 19],
    [7, 8, 11, 12, 19],
    [8, 11, 12],
  ]);
});
