import { beforeAll, expect, it } from 'vitest';
import { LEAK_MESSAGE } from '../../../../sandboxes/c/leaks.js';
import { LANGUAGES, type Language } from '../../../../sandboxes/sandbox.js';
import type { Test } from '../../../problem/problem.js';
import { compose, render } from '../../../program/edits/edit.js';
import { loadLanguage, parse } from '../../../program/syntax/program.js';
import { problemOf } from '../../../testing/problems.js';
import { allCauses } from '../../explaining/catalogue.js';
import { factsOf, subjectOf } from './index.js';

beforeAll(() => Promise.all(LANGUAGES.map(loadLanguage)));

/** The one test has failed by a leak. */
function factsIn(language: Language, code: string) {
  const plain = problemOf(language, 'call', [['f()', '1']]);
  const run = { ending: 'crashed' as const, output: '', error: { message: LEAK_MESSAGE } };

  return factsOf(subjectOf(parse(language, code), plain, { number: 1, test: plain.tests[0] as Test, run }));
}

/** `«wrong¦right»` marks what the first mend changes. */
const side = (code: string, which: '$1' | '$2'): string => code.replace(/«([^»]*?)¦([^»]*)»/g, which);
const indented = (text: string): string => text.replace(/^/gm, '    ');
const box = (method: string): string =>
  `class Box:\n${indented(`def __init__(self):\n    self.items = []\n${method}`)}\n`;

it.each<[Language, string, string]>([
  ['python', 'missing-self', box('def size(self):\n    return len(«¦self.»items)')],
  ['python', 'missing-self', box('def empty(self):\n    «¦self.»items = []')],
  ['python', 'missing-self', box('def one(self):\n    return 1\ndef two(self):\n    return 2 * «¦self.»one()')],
  [
    'python',
    'not-called',
    box('def full(self):\n    return len(self.items) > 3\ndef room(self):\n    return not self.full«¦()»'),
  ],
  ['python', 'no-self-parameter', box('def add(«¦self, »item):\n    self.items.append(item)')],
  ['python', 'misspelt-special', 'class Box:\n    def «_init_¦__init__»(self):\n        self.n = 0\n'],
  ['python', 'not-thrown', 'def f(n):\n    if n < 0:\n        «return¦raise» ValueError("no")\n    return n\n'],
  [
    'python',
    'shared-field',
    'class Box:\n    «items = []¦def __init__(self):\n        self.items = []»\n    def add(self, x):\n        self.items.append(x)\n',
  ],
  [
    'python',
    'shared-default',
    'def f(x, xs=«[]¦None»):\n    «¦if xs is None:\n        xs = []\n    »xs.append(x)\n    return xs\n',
  ],
  ['python', 'exposed-field', box('def all(self):\n    return «self.items¦list(self.items)»')],
  [
    'python',
    'aliased-field',
    box('def top(self):\n    best = «self.items¦list(self.items)»\n    best.sort()\n    return best[0]'),
  ],
  [
    'python',
    'repeated-row',
    'def f(n):\n    g = «[[0] * n] * n¦[[0] * n for _ in range(n)]»\n    g[0][0] = 1\n    return g\n',
  ],
  ['python', 'second-name', 'def f(best):\n    way = best[0]«¦.copy()»\n    way.append(1)\n    return way\n'],
  ['python', 'shallow-copy', 'def f(g):\n    h = «g.copy()¦[row[:] for row in g]»\n    h[0][0] = 1\n    return h\n'],
  [
    'python',
    'stored-and-changed',
    'def f(xs, row, rows):\n    for x in xs:\n        row.append(x)\n        rows.append(row«¦.copy()»)\n',
  ],
  [
    'python',
    'wraps-round',
    'def f(g, at):\n    for i in range(at - 1, at + 2):\n        if «¦0 <= »i < len(g):\n            print(g[i])\n',
  ],
  ['python', 'not-called', 'def f(s):\n    return not s.isdigit«¦()»\n'],
  ['c', 'no-lower-bound', 'int f(int *a, int i, int d) { if («¦i + d >= 0 && »i + d < 9) return a[i + d]; return 0; }'],
  ['c', 'strcmp-result', 'bool same(char *a, char *b) { return strcmp(a, b)«¦ == 0»; }'],
  ['c', 'kept-separator', "int f(char *s, int n) { char *rest = strchr(s, ':')«¦ + 1»; return rest[n]; }"],
  [
    'c',
    'never-reset',
    'void f(int n) {\n«    int c[9] = {0};\n¦»    while (n--) {\n«¦        int c[9] = {0};\n»        for (int i = 0; i < n; i++) c[g(i)]++;\n        g(c[0]);\n    }\n}\n',
  ],
  ['java', 'integer-division', 'class A { double f(int a, int b) { return Math.ceil(«¦(double) »a / b); } }'],
  ['java', 'assigned-to-itself', 'class Box { int n; Box(int n) { «¦this.»n = n; } }'],
  ['java', 'hides-field', 'class Box { int n; Box(int size) { «int ¦»n = size; } }'],
  ['java', 'shared-field', 'class Box { private «static ¦»int n; void add() { n++; } }'],
  ['cpp', 'thrown-pointer', 'void f(int n) { if (n < 0) throw «new ¦»std::domain_error("no"); }'],
  ['java', 'not-thrown', 'class Box { void f(int n) { if (n < 0) { «¦throw »new IllegalArgumentException("no"); } } }'],
  ['cpp', 'assigned-to-itself', 'class Box { int n; Box(int n); };\nBox::Box(int n) { «¦this->»n = n; }'],
  ['cpp', 'hides-field', 'class Box { int n; void clear() { «int ¦»n = 0; } };'],
  [
    'c',
    'never-freed',
    'int f(void) {\n    int *p = malloc(4);\n    if (!p)\n        return 0;\n    g(p);\n    «¦free(p);\n    »return 1;\n}\n',
  ],
  [
    'c',
    'never-freed',
    'void make(box *b) {\n    b->data = malloc(4);\n}\nvoid drop(box *b) {\n    «¦free(b->data);\n    »free(b);\n}\n',
  ],
])('in %s, finds and mends %s', (language, cause, marked) => {
  const code = side(marked, '$1');
  const [fact] = factsIn(language, code);
  expect(fact?.cause).toBe(cause);
  expect(render(code, compose(fact?.mends?.slice(0, 1).flatMap((mend) => mend ?? []) ?? []) ?? [])).toBe(
    side(marked, '$2'),
  );
  const blanks = JSON.stringify(allCauses()[cause]).match(/(?<=\{)\w+(?=\})/g) ?? [];
  expect(Object.keys({ at: '', ...fact?.names })).toEqual(expect.arrayContaining(blanks));
  expect(factsIn(language, side(marked, '$2')).map((each) => each.cause)).not.toContain(cause);
});

it.each<[Language, string]>([
  ['python', box('def fill(self, n):\n    items = [0] * n\n    self.items = items')],
  [
    'python',
    box('@property\ndef full(self):\n    return len(self.items) > 3\ndef room(self):\n    return not self.full'),
  ],
  ['python', box('def sum(self):\n    return sum(self.items)')],
  ['java', 'class Box { int n; Box(int size) { int n = size * 2; this.n = n; } }'],
  ['python', 'def f(n):\n    g = [[0] * n] * n\n    g[0] = [1] * n\n    return g\n'],
  ['c', 'int *f(void) { int *p = malloc(4); return p; }'],
])('in %s, sees nothing in %s', (language, code) => {
  expect(factsIn(language, code)).toEqual([]);
});
