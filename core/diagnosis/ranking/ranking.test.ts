import { beforeAll, describe, expect, it } from 'vitest';
import type { Language } from '../../../sandboxes/sandbox.js';
import { loadLanguage, parse } from '../../program/syntax/program.js';
import { problemOf } from '../../testing/problems.js';
import { buildLibrary } from '../proposers/peer/library.js';
import { countBypassed, replacesApproach, usesIdleValue } from './bypass.js';
import { FLAWS, SUITE_FLAWS } from './flaws.js';
import { revisionOf } from './revision.js';
import { tidied, withNamesTraded, withOwnNames } from './tidy.js';
import { Usualness } from './usualness.js';

beforeAll(() => Promise.all([loadLanguage('c'), loadLanguage('cpp'), loadLanguage('python')]));

const inC = (body: string): string => `int f(int n, int m, int *a) {\n  ${body}\n}\n`;
const revision = (language: Language, before: string, after: string) =>
  revisionOf(parse(language, before), parse(language, after));

describe('flaws', () => {
  const grounds = {
    numbers: new Set([60]),
    operators: new Set(['/']),
    words: new Set(['Total', 'items']),
    needed: new Set([11]),
    elsewhere: new Set(['twice']),
  };
  const flawsOf = (language: Language, before: string, after: string): string[] =>
    FLAWS.filter((flaw) => flaw.isIn(revision(language, before, after), grounds)).map(({ name }) => name);
  const counting = 'int i, c = 0; for (i = 0; i < n; i++) if (a[i]) c++;';

  it.each([
    ['dropped-number', 'return n % 11', 'return n % 2'],
    ['bypassed-file', 'return twice(n)', 'return n + n'],
    ['one-sided-case', 'return n != m', 'return n.upper() != m'],
    ['spent-counter', 'for i in n:\n        m += i\n    return m', 'for i in n:\n        m += i\n    return m and i'],
  ])('in Python, sees a %s', (flaw, before, after) => {
    const [own, changed] = [before, after].map((body) => `def f(n, m):\n    ${body}\n`) as [string, string];
    expect(flawsOf('python', own, changed)).toEqual([flaw]);
  });

  it.each([
    ['return n > 0 && m > 0;', 'm > 0', 'n > 0', 'senseless'],
    ['return n < m;', 'n < m', 'n < n', 'senseless'],
    ['return n < m || m;', '|| m', '|| !(n < m)', 'senseless'],
    ['return n < m || n == m;', '==', '>=', 'senseless'],
    ['n++; m++; return n;', 'm++; return n;', 'return n; m++;', 'senseless'],
    ['printf("How many? ");', 'printf', 'scanf', 'senseless'],
    [`${counting} return c;`, 'return c', 'return c - 1', 'adjusted-count'],
    [`${counting} return c;`, 'c = 0', 'c = -1', 'adjusted-count'],
    [`${counting} return i;`, 'return i', 'return i - 1', ''],
    ['free(a); return a[0];', 'free(a); ', '', 'dropped-release'],
    ['printf("Sum "); printf("%d", n);', 'Sum ', 'Tot', 'split-word'],
    ['printf("Sum %d", n);', 'Sum', 'Total', ''],
    ['return n < 60;', '60', '59', 'strange-number,new-number'],
    ['return n < 50;', '50', '60', ''],
    ['return n < 0;', 'n < 0', '!n < 0', 'senseless'],
    [`${counting} return c;`, 'i < n', 'i > n', 'senseless'],
    [`${counting} return c;`, 'i++', 'i--', 'senseless'],
    [`${counting} return c;`, 'i < n', 'i <= n', ''],
    ["return n != 'a';", '!=', '>=', 'ordered-character'],
    ['if (n) return true; return false;', 'true', 'm', 'excused-branch'],
    ['printf("Go"); return n;', 'printf("Go")', '*a = m', 'reused-print'],
    ['return n + 3;', '3', '4', 'new-number'],
    ['int b[80]; return b[n];', '80', '81', ''],
    ['return n < MAX && a[n];', 'n < MAX && ', '', 'dropped-bound'],
    ['return n > m;', '> m', '> 0', 'frozen-value'],
    ['return n > m;', '>', '>=', ''],
    ['if (n) { m++; } return m;', 'm++;', '', 'senseless'],
    ['return a != NULL;', '!=', '>=', 'senseless'],
    ['return n - m;', '-', '%', 'strange-operator'],
    ['return n - m;', '-', '/', ''],
    ['puts("x"); return n;', 'puts', 'gets', 'reused-print'],
    ['return a[n];', 'return', 'n--; return', 'nudged-variable'],
    ['while (a[n]) { m = n; } return m;', 'm = n;', 'm = n; n++;', ''],
    ['scanf("%d%d", &n, &m);', '&n, &m', '&m, &n', 'reordered-input'],
    ['return n && m;', 'return', 'm = 1; return', 'overwritten-input'],
    ['if (n) { m = n * n; } return m;', 'n * n;', 'n * n; return n;', 'wasted-work'],
    ['if (n == n) return 1; return n > m;', '>', '>=', ''],
  ])('in %s with %s as %s: %s', (body, from, to, names) => {
    expect(flawsOf('c', inC(body), inC(body.replace(from, to))).join()).toBe(names);
  });

  const loop = 'for x in xs:\n        y = g(x)\n        if x == 3:\n            n += x';
  it.each([
    [loop, 'x == 3', 'xs[-1] == 3', 'frozen-test'],
    [loop, 'x == 3', 'y == 3', ''],
    [loop, 'x == 3', 'n == 3', ''],
    [loop, 'y = g', 'x = g', 'overwritten-item'],
    [loop, 'y = g(x)', 'x = x.lower()\n        y = g(x)', ''],
    ['if len(xs):\n        n = 0', 'len(xs)', 'len(xs) - 1', 'counted-truth'],
    ['if len(xs) > n:\n        n = 0', 'len(xs)', 'len(xs) - 1', ''],
    ['ds = [1, 0, 2]\n    for d in ds:\n        g(n + d)', '+', '-', 'inverted-table'],
    ['for d in xs:\n        g(n + d)', '+', '-', ''],
  ])('under a suite, in %j with %s as %j: %s', (body, from, to, names) => {
    const code = (text: string): string => `def f(xs, n):\n    ${text}\n`;
    const change = revision('python', code(body), code(body.replace(from, to)));
    const flaws = SUITE_FLAWS.filter((flaw) => flaw.isIn(change, grounds));
    expect(flaws.map(({ name }) => name).join()).toBe(names);
  });

  const table = 'int t[] = {3, 1, 4, 1, 5}; return t[n];';
  const walk = 'for (int i = 0; i < p->size; i++) { m++; }';
  it.each([
    [table, 't[n]', 't[n % 3]', 'wrapped-table'],
    [table, 't[n]', 't[n % 5]', ''],
    [walk, 'm++;', 'm++; p->size = 0;', 'overwritten-bound'],
    [walk, '}', '} p->size = 0;', ''],
    ['b[n] = c[n];', 'b[n] = c[n]', 'strcpy(b[m].name, c[m].name)', 'partial-copy'],
    ['b[n].name = c[n].name;', 'b[n].name = c[n].name', 'strcpy(b[n].name, c[n].name)', ''],
  ])('under a suite in C, in %j with %s as %j: %s', (body, from, to, names) => {
    const change = revision('c', inC(body), inC(body.replace(from, to)));
    const flaws = SUITE_FLAWS.filter((flaw) => flaw.isIn(change, grounds));
    expect(flaws.map(({ name }) => name).join()).toBe(names);
  });

  it.each([
    ['cout << n;', 'mixed-printers'],
    ['printf("%d", n);', ''],
  ])('in a printf mended to %s: %s', (print, names) => {
    const code = (last: string): string => inC(`cout << m; ${last}`);
    expect(flawsOf('cpp', code('printf("%f", n);'), code(print)).join()).toBe(names);
  });

  it.each([
    ['__name__ != "main"', 'senseless'],
    ['not __name__ == "main"', 'senseless'],
    ['__name__ == "__main__"', ''],
  ])('in a main guard mended to %s: %s', (test, names) => {
    const script = (guard: string): string => `if ${guard}:\n    main()\n`;
    expect(flawsOf('python', script('__name__ == "main"'), script(test)).join()).toBe(names);
  });
});

describe('tidying', () => {
  it.each([
    ['return a[n - 1];', 'return a[n - 0];', 'return a[n];'],
    ['n = -1;', 'n = -0;', 'n = 0;'],
    ['return n < m;', 'return !(n < m);', 'return n >= m;'],
    ['return !(n < m);', 'return !(n <= m);', 'return !(n <= m);'],
    ['return n && m;', 'return n && n;', 'return n;'],
    ['if (m) n++;', 'if (1) n++;', 'n++;'],
    ['return m;', 'm = n + 1;\n  return m;', 'return n + 1;'],
    ['return n < m;', 'return n < m + 1;', 'return n <= m;'],
    ['return n < m - 1;', 'return n <= m - 1;', 'return n < m;'],
    ['return n > m;', 'return n + 1 > m;', 'return n >= m;'],
    ['return n <= 10;', 'return n <= 9;', 'return n < 10;'],
    ['return n < 0;', 'return n < 1;', 'return n <= 0;'],
    ['return n > 1;', 'return n > 0;', 'return n > 0;'],
    ['return n % 9 && n <= 10;', 'return n % 9 && n <= 9;', 'return n % 9 && n <= 9;'],
    ['if (m) m++;', 'if (m && n % 4) m++;', 'if (m && n % 4 != 0) m++;'],
    ['if (n % 4) m++;', 'if (m && n % 4) m++;', 'if (m && n % 4) m++;'],
    ['if (strcmp(a, a + n)) m++;', 'if (!strcmp(a, a + n)) m++;', 'if (strcmp(a, a + n) == 0) m++;'],
    ['if (n == 0) return 1;', 'if (n == 0) return n;', 'if (n == 0) return 0;'],
    ['if (n < m) { n++; } else { m++; }', 'if (n < m) { } else { m++; }', 'if (n >= m) {\n    m++;\n  }'],
    [
      'if (n) return true; return false;',
      'if (n) return true; return m > 2;',
      'if (n || m > 2) return true; return false;',
    ],
    [
      'if (n) return true; return false;',
      'if (n) return m > 2; return false;',
      'if (n && m > 2) return true; return false;',
    ],
    [
      'if (n) m = false; else m = true;',
      'if (n) m = false; else m = *a > 2;',
      'if (n || *a <= 2) m = false; else m = true;',
    ],
    ['g(n);', 'int value = n + m;\n  g(value);', 'g(n + m);'],
    ['g(n);', 'int value = n + 0.5;\n  g(value);', 'int value = n + 0.5;\n  g(value);'],
    ['m = n - 0; return n < 1;', 'm = n - 0; return n <= 1;', 'm = n - 0; return n <= 1;'],
  ])('from %s by way of %s gives %s', (own, rough, plain) => {
    expect(tidied(revision('c', inC(own), inC(rough))).after.source).toBe(inC(plain));
  });

  it('leaves no empty text in a stream', () => {
    const code = (piece: string): string => inC(`cout${piece} << n;`);
    expect(tidied(revision('cpp', code(' << " "'), code(' << ""'))).after.source).toBe(code(''));
  });

  it('keeps to the quotes of the student', () => {
    const code = (text: string): string => `x = "a" + ${text}\n`;
    expect(tidied(revision('python', code('y'), code("'b'"))).after.source).toBe(code('"b"'));
  });

  it('writes a lone item in the brackets of what it joins', () => {
    const code = (item: string): string => `xs = []\nxs += ${item}\n`;
    expect(tidied(revision('python', code('y'), code('y,'))).after.source).toBe(code('[y]'));
  });

  it('trades back two names that a change has crossed', () => {
    const code = (low: string, high: string, more = ''): string =>
      `def f(xs):\n    ${low} = min(xs)\n    ${high} = max(xs)\n    return ${high} - ${low}${more}\n`;
    expect(withNamesTraded(revision('python', code('a', 'b'), code('b', 'a', ' + 1')))).toEqual([
      code('a', 'b', ' + 1'),
    ]);
  });

  it('gives back a name, in formatted text too', () => {
    const code = (name: string, format: string): string =>
      `box.${name} = mass\nprint(f"mass {box.${name}${format}}")\n`;
    expect(withOwnNames(revision('python', code('kilos', ''), code('mass', ':.1f')))).toEqual([code('kilos', ':.1f')]);
  });
});

it.each([
  ['return up && down;', 'return up || down;', false],
  ['return up && down;', 'return a[0] * m == a[1] * n;', true],
  ['return up && down;', 'if (n == 0 || m == 0) return 0; return up && down;', false],
])('counts work that is left unused as replaced: %s as %s', (from, to, isReplaced) => {
  const work = 'int up = n > m + a[0]; int down = n < m - a[1]; ';
  const change = revision('c', inC(work + from), inC(work + to));
  expect(replacesApproach(change, countBypassed(change, 'f'))).toBe(isReplaced);
});

it.each([
  ['return twice;', true],
  ['return 2 * n;', false],
])('tells whether %s uses a value that lay idle', (last, isUsed) => {
  const code = (text: string): string => inC(`int twice = n + n; ${text}`);
  expect(usesIdleValue(revision('c', code('return n;'), code(last)))).toBe(isUsed);
});

it('finds the change that correct programs share more usual than one that none has', () => {
  const code = (test: string): string => `def f(xs, k):\n    return [x for x in xs if ${test}]\n`;
  const problem = problemOf('python', 'call', [], { reference: code('x >= k') });
  const usualness = new Usualness(buildLibrary(problem, [code('x >= k and xs')]), parse('python', code('x > k')));
  const of = (test: string): number => usualness.of(parse('python', code(test)));
  expect(of('x >= k')).toBeGreaterThan(of('x + 1 > k') + 1);
});
