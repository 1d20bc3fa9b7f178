import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { openSandbox } from '../../../../sandboxes/index.js';
import type { Sandbox } from '../../../../sandboxes/sandbox.js';
import { LEVELS } from '../../../common/level.js';
import { plainText } from '../../../common/reply.js';
import { DEFAULT_SEARCH } from '../../../common/search-options.js';
import { describeCause } from '../../../hints/causes/catalogue.js';
import { rung } from '../../../hints/ladder.js';
import { grade } from '../../../problem/grading/grade.js';
import type { Problem } from '../../../problem/problem.js';
import { render } from '../../../program/edits/edit.js';
import { parse } from '../../../program/syntax/program.js';
import { diagnose, prepare } from '../../diagnose.js';
import { firstCheckedMend } from '../../search/check-mends.js';
import { RepairTask } from '../../search/task.js';
import { strictProblemOf, unguarded } from '../../search/testing/requests.js';
import type { Graded } from '../clue.js';
import { undefinedBehaviour, unsetHeap } from './source.js';
import { drawsNewWarning } from './warnings.js';

type Native = 'c' | 'cpp';
const sandboxes = {} as Record<Native, Sandbox>;
beforeAll(async () => {
  [sandboxes.c, sandboxes.cpp] = await Promise.all([openSandbox('c'), openSandbox('cpp')]);
});
afterAll(() => Promise.all(Object.values(sandboxes).map((sandbox) => sandbox.close())));

/** Two lines of includes. Line 3 holds what comes before a `§`, and line 4 reads `n`. Each `¶` starts a line. */
function programOf(text: string): string {
  const [before, body] = text.includes('§') ? text.split('§') : ['', text];
  const main = `int main(void) { int n; scanf("%d", &n);\n${body}\nreturn 0; }\n`;
  return `#include <stdio.h>\n#include <stdlib.h>\n${before}\n${main}`.replaceAll('¶', '\n');
}

const problemOf = (language: Native, input = '3 seven', expected = 'never'): Problem =>
  strictProblemOf(language, 'stdin', '', [[input, expected]]);

async function examine(problem: Problem, code: string) {
  const sandbox = sandboxes[problem.language as Native];
  const { task, graded } = await prepare({ ...(await unguarded(problem)), sandbox, code, options: DEFAULT_SEARCH });
  const program = parse(problem.language, code);
  const clues = [];
  for (const source of [undefinedBehaviour, unsetHeap])
    clues.push(...(await source.examine(task, program, graded as Graded)).map((clue) => ({ ...clue, source })));
  const step = () => firstCheckedMend(new RepairTask({ ...task.givens, clues }), program, graded as Graded);
  return { task, clues, told: clues.find(({ certain }) => certain), step };
}

const NODE = 'struct node { int v; struct node *next; };';
const FILL = '¶for (int i = 0; i < n; i++) a[i] = i;';
const ONE = 'struct node *p = calloc(1, sizeof *p);';

// biome-ignore format: one program a line: its cause, the line, and new text of the step, or null for no step
const CASES: [cause: string, line: number, text: string, step: string | null, language?: Native][] = [
  ['room-for-one', 6, `int *a = malloc(sizeof(int));${FILL}`, 'malloc(n * sizeof(int))'],
  ['size-in-items', 6, `int *a = malloc(n);${FILL}`, 'malloc(n * sizeof(int))'],
  ['size-of-size', 6, `int *a = malloc(sizeof(n * sizeof(int)));${FILL}`, 'malloc(n * sizeof(int))'],
  ['size-of-wrong-type', 6, `${NODE}§struct node *p = malloc(sizeof(p));¶p->next = p;`, 'sizeof(struct node)'],
  ['too-small', 6, 'int a[n];¶for (int i = 1; i <= n; i++) a[i] = i;', 'a[n + 1]'],
  ['too-small', 6, 'char s[4];¶scanf("%s", s);', 's[100]'],
  ['too-small', 6, `int *a = new int[2];${FILL}`, 'new int[n]', 'cpp'],
  ['loop-too-far', 6, 'int a[n];¶for (int i = 0; i <= n; i++) a[i] = i;', 'i < n'],
  ['before-first-pass', 6, 'int a[3] = {0};¶for (int i = 0; i < n; i++) if (a[i - 1] == 1) n--;', 'i > 0 && a[i - 1]'],
  ['negative-remainder', 6, 'int a[4], k = (1 - n) % 4;¶a[k] = 1;', '(1 - n + 4) % 4'],
  ['unterminated', 6, "char s[9]; int i; for (i = 0; i < n; i++) s[i] = 'a';¶puts(s);", "s[i] = '\\0';"],
  ['never-allocated', 6, `${NODE}§struct node *p;¶p->v = n;`, '*p = malloc(sizeof(struct node))'],
  ['never-allocated', 3, 'struct at { int x; } *f(int n) { struct at *p; while (n--) p->x = n; return p; }§n = f(n)->x;', null],
  ['no-new-node', 3, `${NODE} struct node *top; void push(int v) { top->v = v; }§push(n);`, 'newNode->next = top;'],
  ['unset-variable', 7, 'int end;¶for (int i = 3; i < n; i++) if (i % 7 == 0) end = i; else end = n;¶printf("%d", end);', 'end = n;\nfor'],
  ['never-allocated', 5, 'char *s; scanf("%s", s);', 'char s[100];'],
  ['null-pointer', 3, `${NODE} struct node *top; void pop(void) { top = top->next; }§pop();`, 'if (top == NULL)'],
  ['null-pointer', 6, `${NODE}§${ONE}¶while (p->v == 0 && p != NULL) p = p->next;`, 'p != NULL && p->v == 0'],
  ['unset-pointer', 6, `${NODE}§struct node *p = malloc(sizeof *p);¶while (p) p = p->next;`, 'p->next = NULL;'],
  ['use-after-free', 7, `${NODE}§${ONE}¶free(p);¶n = p->v;`, 'n = p->v;\nfree(p);'],
  ['use-after-free', 6, `${NODE}§${ONE}¶for (; p; p = p->next) {¶free(p);¶}`, 'next = p->next;\nfree(p);'],
  ['local-address', 3, 'int *f(int n) { int a[n]; a[0] = 1; return a; }§n = *f(n);', '*a = malloc(n * sizeof(int))'],
  ['local-address', 3, 'int *f(int n) { int a[n], *p = a; a[0] = 1; return p; }§n = *f(n);', '*a = malloc(n * sizeof(int))'],
  ['local-address', 3, `${NODE} struct node *f(void) { struct node a; a.v = 1; return &a; }§n = f()->v;`, 'a->v = 1; return a;'],
  ['no-return', 3, 'int f(int n) { int twice = 2 * n; }§n = f(n);', 'return twice;'],
  ['no-return', 3, 'int f(int n) { if (n < 1) return 7; else f(n - 1); }§n = f(n);', 'return f(n - 1);'],
  ['needless-type', 3, 'int f(int n) { puts("x"); }§f(n);', 'void f', 'cpp'],
  ['unset-variable', 6, 'int product;¶for (int i = 1; i < n; i++) product *= i; printf("%d", product);', 'product = 1'],
  ['unset-variable', 6, 'int most;¶if (n > most) most = n; printf("%d", most);', null],
  ['unset-array', 6, 'int seen[9];¶seen[n]++; printf("%d", seen[n]);', 'seen[9] = {0}'],
  ['unset-sum', 6, 'int *a = malloc(n * sizeof(int));¶a[1] += n; printf("%d", a[1]);', 'calloc(n, sizeof(int))'],
  ['not-carried', 6, 'int *a = malloc(n * sizeof(int)); a[0] = 0;¶for (int i = 1; i < n; i++) a[i] += n;¶printf("%d", a[2]);', 'a[i] = a[i - 1];'],
  ['unset-member', 6, 'struct { int k; } a[4];¶for (int i = 0; i < n; i++) a[i % 2].k++;¶printf("%d", a[0].k);', null],
  ['no-case-applies', 7, 'int k;¶if (n > 3) k = n; else if (n < 3) k = -n;¶printf("%d", k);', null],
  ['too-small', 6, 'int a[2], b[2];¶for (int i = 0; i < n; i++) a[i] = b[i] = i;', 'a[100], b[100]'],
  ['before-first-pass', 6, 'int a[3] = {0};¶for (int i = 0; i < n; i++) if (a[i - 1] != 1 && a[i - 1] != 2) puts("a");', '(i == 0 || (a[i - 1] != 1 && a[i - 1] != 2))'],
  ['assignment-as-test', 5, 'for (int i = n; i = 0; i--) puts("a");', 'i >= 0'],
  ['sized-too-early', 5, 'int k, a[k];¶k = n;¶a[0] = 1;', 'k = n;\nint a[k];'],
  ['missing-address', 5, 'scanf("%d", n);', '"%d", &n);\nreturn'],
  ['wrong-conversion', 5, 'double x; scanf("%f", &x);', '"%lf"'],
  ['format-punctuation', 5, 'scanf("%d,%d", &n, &n);', '"%d %d"'],
  ['strings-compared', 5, 'char s[9]; scanf("%s", s); if (s == "six") n++;', 'strcmp(s, "six") == 0'],
  ['assignment-as-test', 5, 'if (n = 1) puts("a");¶if (n = 2) puts("b");', 'n == 1) puts("a");\nif (n == 2'],
  ['missing-break', 6, 'switch (n) {¶case 3: puts("a");¶case 4: puts("b");¶}', 'break;'],
  ['recursion', 4, 'int f(int n) {¶return 1 + f(n + 1); }§f(n);', null],
  ['unset-variable', 6, 'int k;¶printf("%d", n / k);', null],
  ['stack-full', 5, 'int a[3000][3000]; a[n][n] = 1;', 'static int a'],
  ['division-by-zero', 6, 'n -= 3;¶printf("%d", 6 / n);', null],
];

describe('a program that fails', () => {
  it.each(CASES)('is told of %s on line %i: %s', async (cause, line, text, wanted, language = 'c') => {
    const { told, step } = await examine(problemOf(language), programOf(text));
    expect(told).toMatchObject({ cause, place: { line } });
    for (const side of ['seen', 'idea'] as const) expect(describeCause(told ?? null, side)).not.toEqual([]);
    expect((await step())?.code ?? null).toEqual(wanted && expect.stringContaining(wanted));
  });

  it.each([
    ['overflow', '13', '6227020800', 'int f(int n) { return n ? n * f(n - 1) : 1; }§printf("%d", f(n));'],
    ['overflow', '99999', '9999800001', 'int area = n * n; printf("%d", area);'],
    ['too-narrow', '-8000000000', '8000000000', 'printf("%d", abs(n));'],
  ])('gets a wider type with its formats for %s on %s', async (cause, input, expected, text) => {
    const [problem, code] = [problemOf('c', input, expected), programOf(text)];
    const mends = (await examine(problem, code)).clues.flatMap((clue) => (clue.cause === cause ? clue.mends : []));
    const masks = [];
    for (const { pieces } of mends) masks.push((await grade(sandboxes.c, problem, render(code, pieces))).mask);
    expect(masks).toContain('1');
  });

  it('is told only the line and the cause of a fault on a hidden test', async () => {
    const problem = strictProblemOf('c', 'stdin', '', [
      ['1', ''],
      ['4321', 'never'],
    ]);
    const { told } = await examine(problem, programOf('int a[2];¶a[n] = 1;'));
    expect(told).toMatchObject({ cause: 'past-end', evidence: { line: 6, test: null } });
    expect(told?.names).toEqual({ line: '6' });
  });

  it('is told the line of a crash with its tests, though the mistake is elsewhere', async () => {
    const code = programOf('int *f(void) { int a[1] = {0}; return a; }§printf("%d", *f());');
    const [exercise, options] = [await unguarded(problemOf('c')), { ...DEFAULT_SEARCH, proposers: [] }];
    const diagnosis = await diagnose({ ...exercise, sandbox: sandboxes.c, code, options });
    const rungs = LEVELS.map((level) => plainText(rung(level, exercise.problem, code, diagnosis)));
    expect(rungs[0]).toContain('I saw a fault on line 5 as it ran.');
    expect(rungs[1]).toContain('Line 3 returns the address of `a`');
  });
});

describe('a program that passes', () => {
  it.each([
    ['a read past the end', 'int a[3] = {0};¶n = a[n];', 'past-end'],
    ['an end that is never reached', 'int f(int n) { if (n > 0) return 1; }§n = f(n);', undefined],
    ['a variable that is always set in time', 'int k; if (n > 0) k = 1; if (k == 7) puts("a");', undefined],
    ['a hash that overflows', 'n *= 1000000007;', undefined],
    ['a harmless warning', 'if (n = 0) puts("a");', undefined],
  ])('with %s', async (_, text, cause) => {
    expect((await examine(problemOf('c', '3', ''), programOf(text))).told?.cause).toBe(cause);
  });
});

it('tells a warning that a change draws from one that was there before', async () => {
  const code = programOf('if (n = 1) printf("%d", n);');
  const { task } = await examine(problemOf('c'), code);
  const inputs = task.tests.map(({ input }) => input);
  expect(await drawsNewWarning(task, code.replace('= 1', '= 2'), inputs)).toBe(false);
  expect(await drawsNewWarning(task, code.replace('int n', 'long n'), inputs)).toBe(true);
});
