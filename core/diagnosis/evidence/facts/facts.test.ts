import { beforeAll, describe, expect, it } from 'vitest';
import { type Input, LANGUAGES, type Language } from '../../../../sandboxes/sandbox.js';
import { compose, render } from '../../../program/edits/edit.js';
import { lineAt } from '../../../program/edits/layout.js';
import { loadLanguage, parse } from '../../../program/syntax/program.js';
import { problemOf } from '../../../testing/problems.js';
import { allCauses } from '../../explaining/catalogue.js';
import { factsOf, subjectOf } from './index.js';
import { unwrittenParts } from './stubs.js';

beforeAll(() => Promise.all(LANGUAGES.map(loadLanguage)));

const REFERENCE = 'def f(xs):\n    return len(xs)\ndef g(xs):\n    return max(xs)\n';

/** The one test calls `f`, or is a whole program's, which was seen to print `output`. */
function subject(language: Language, code: string, kind: Input['kind'] = 'call', output = '') {
  const problem = problemOf(language, kind, [['f([1])', '1']], { reference: language === 'python' ? REFERENCE : '' });
  const program = parse(language, code);
  expect(program.hasErrors).toBe(false);
  const failure = problem.tests.map((test) => ({ number: 1, test, run: { ending: 'finished' as const, output } }))[0];
  return subjectOf(program, problem, failure ?? null);
}

/** `«wrong¦right»` marks what the first mend changes. */
type Case = [cause: string, line: number, code: string, kind?: Input['kind'], output?: string];

const py = (body: string): string => `def f(xs):\n${body.replace(/^/gm, '    ')}\n`;
const side = (code: string, which: '$1' | '$2'): string => code.replace(/«([^»]*?)¦([^»]*)»/g, which);

const CASES: Record<Language, Case[]> = {
  python: [
    ['never-called', 1, 'def main():\n    print(input())«¦\n\nmain()»\n', 'stdin'],
    [
      'main-guard',
      3,
      "def main():\n    print(1)\nif «_name_ == 'main'¦__name__ == '__main__'»:\n    main()\n",
      'stdin',
    ],
    ['misnamed-function', 1, 'def «F¦f»(xs):\n    return len(xs)\n'],
    ['own-driver', 3, `${py('return len(xs)')}«print(f([2]))\n¦»`, 'snippet'],
    [
      'own-driver',
      3,
      `${py('return len(xs)')}«x = input()\nf(x)¦if __name__ == "__main__":\n    x = input()\n    f(x)»\n`,
    ],
    ['prompt-printed', 1, 'print(input(«"Number? "¦»))\n', 'stdin', 'Number? 1'],
    ['not-called', 2, py('xs.sort«¦()»\nreturn xs')],
    ['square-call', 2, py('return xs.pop«[0]¦(0)»')],
    ['gives-nothing', 2, py('«xs = ¦»xs.append(1)\nreturn xs')],
    ['gives-nothing', 2, py('«return xs.sort()¦xs.sort()\nreturn xs»')],
    ['prints-not-returns', 2, py('«print(len(xs))¦return len(xs)»')],
    ['never-returns', 1, py('xs.sort()«¦\nreturn xs»')],
    ['result-unused', 2, py('«¦xs = »sorted(xs)\nreturn xs')],
    ['result-unused', 4, py('if not xs:\n    return 0\n«¦return »f(xs[1:])')],
    ['first-pass', 4, py('for x in xs:\n    n = x\n«    ¦»return n')],
    ['first-pass', 6, py('for x in xs:\n    if x:\n        return True\n«    else:\n        ¦»return False')],
    ['stuck-loop', 3, py('i, ys = 0, []\nwhile i < len(xs):\n    ys.append(xs[i])«¦\n    i += 1»\nreturn ys')],
    ['reset-in-loop', 3, py('«for x in xs:\n    n = 0¦n = 0\nfor x in xs:»\n    n += x\nreturn n')],
    ['changed-while-iterated', 2, py('for x in xs«¦[:]»:\n    xs.remove(x)\nreturn xs')],
    ['empty-test-in-loop', 3, py('for i in range(len(xs)):\n    if xs == []:\n        return 0')],
    ['own-item-test', 3, py('for x in xs:\n    if x not in xs:\n        return x')],
    ['changes-item', 3, py('for x in xs:\n    x = x * 2\nreturn xs')],
    ['uncompared-value', 2, py('return xs == "a" or «¦xs == »"b"')],
    ['true-for-all', 2, py('return xs != "a" «or¦and» xs != "b"')],
    ['dead-branch', 4, py('if xs > «5¦8»:\n    return «1¦2»\nelif xs > «8¦5»:\n    return «2¦1»')],
  ],
  java: [
    ['unequal-lengths', 2, 'boolean f(String s, int i) {\n  return s.substring(i, i + «2¦3»).equals("cat");\n}'],
    ['string-identity', 2, 'boolean f(String s) {\n  return «s.trim() != "a"¦!s.trim().equals("a")»;\n}'],
    ['result-unused', 2, 'String f(String s) {\n  «¦s = »s.toUpperCase();\n  return s;\n}'],
    ['true-for-none', 2, 'boolean f(int n) {\n  return n < 1 «&&¦||» n > 9;\n}'],
    ['stuck-loop', 2, 'void f(int i) {\n  for (int j = 0; j < 9; «i¦j»++) System.out.print(i);\n}'],
    ['integer-division', 2, 'double f(int sum, int[] a) {\n  return «¦(double) »sum / a.length;\n}'],
    [
      'several-readers',
      3,
      'class A { public static void main(String[] x) {\n  Scanner a = new Scanner(System.in);\n«  Scanner b = new Scanner(System.in);\n¦»  System.out.print(a.next() + «b¦a».next());\n} }',
      'stdin',
    ],
  ],
  c: [
    ['stray-semicolon', 2, 'int f(int n) {\n  if (n > 0)«;¦»\n    n = 0;\n  return n;\n}'],
    ['retested', 3, 'int f(int n) {\n  if (n == 2) n = 3;\n  «¦else »if (n == 3) n = 2;\n  return n;\n}'],
    [
      'retested',
      3,
      'void f(int k, int n) {\n  if (k == 1 && n == 2) n = 3;\n  «¦else »if (k == 1 && n == 3) n = 4;\n}',
    ],
    ['dead-branch', 3, "void f(char c) {\n  if (c == 'p') g();\n  else if (c == 'p') h();\n}"],
    [
      'prompt-printed',
      3,
      'int main() {\n  int n;\n«  printf("Enter n: ");\n¦»  scanf("%d", &n);\n  printf("%d", n);\n}',
      'stdin',
      'Enter n: 1',
    ],
    [
      'changes-parameter',
      3,
      'void up(struct P«¦*»);\nvoid up(struct P «¦*»p) {\n  p«.¦->»y += 1;\n}\nint f(struct P *all) { up(«¦&»all[0]); return 0; }',
    ],
  ],
  cpp: [
    ['changes-parameter', 2, 'void f(int «¦&»a, int «¦&»b) {\n  int t = a; a = b; b = t;\n}'],
    ['changes-item', 2, 'void f(vector<int> &v) {\n  for (int «¦&»x : v) x *= 2;\n}'],
    ['changes-copy', 2, 'void f(Bag &bag) {\n  vector<int> «¦&»v = bag.items;\n  v.push_back(1);\n}'],
  ],
};

const LOOK_ALIKES: Record<Language, string[]> = {
  python: [
    py('for x in xs:\n    if x < 0:\n        continue\n    return x\nreturn 0'),
    py('while xs:\n    xs.pop()\nreturn xs'),
    py('ys = xs\nwhile xs:\n    ys.pop()\nreturn xs'),
    py('try:\n    int(xs)\nexcept ValueError:\n    return 0\nreturn 1'),
    py('for x in xs:\n    if x:\n        xs.remove(x)\n        break\nreturn xs'),
    py('ys = []\nfor row in xs:\n    n = 0\n    for x in row:\n        n += x\n    ys.append(n)\nreturn ys'),
    py('for x in xs:\n    x = x.strip()\n    print(x)\nreturn xs'),
    `${py('return len(xs)')}LIMIT = 3\nprint(f([]))\nif __name__ == "__main__":\n    input()\n`,
  ],
  java: [
    'boolean f(String s) { return s == null || s.charAt(0) == 0; }',
    'String f(StringBuilder b) { b.replace(0, 1, "a"); return b.toString(); }',
    'void f(int[] a, List<Integer> b) { a[0] = 1; b.add(1); }',
    'int f(int n) { if (n > 8) return 2; if (n > 5 || n < 0) return 1; return 0; }',
  ],
  c: [
    'int f(int k, int n) { if (k == 1 && n == 2) n = 3; if (k == 2 && n == 3) n = 2; return n; }',
    'int f(char *s) { int i; for (i = 0; s[i]; i++); return i; }',
    'void f(int n, int *a) { while (n > 0) { a[n] = 0; n--; } }',
    'void f(struct N *p) { p->x = 1; free(p); p = NULL; }',
    'int n; void g() { n--; } void f() { while (n > 0) g(); }',
    'double f(int a, int b) { return (double) a / b + 1.0 * a / b; }',
    "int f() { if (getchar() == 'a') return 1; else if (getchar() == 'a') return 2; return 0; }",
  ],
  cpp: [
    'void f(vector<int> &v) { v.push_back(1); for (auto &x : v) x++; }',
    'int f(int n) { while (n > 0) cin >> n; return n; }',
  ],
};

describe.each(LANGUAGES)('plain facts in %s', (language) => {
  it.each(CASES[language])('finds %s on line %i', (cause, line, marked, ...given) => {
    const code = side(marked, '$1');
    const [fact] = factsOf(subject(language, code, given[0], given[1]));
    expect(fact).toMatchObject({ cause, certain: true });
    expect(lineAt(code, fact?.at.start ?? 0)).toBe(line);
    const mend = [...(fact?.mends ?? []), ...(fact?.guesses ?? [])].find((edit) => edit !== null);
    expect(render(code, (mend && compose([mend])) ?? [])).toBe(side(marked, '$2'));
    const blanks = JSON.stringify(allCauses()[cause]).match(/(?<=\{)\w+(?=\})/g) ?? [];
    expect(Object.keys({ at: '', which: '', ...fact?.names })).toEqual(expect.arrayContaining(blanks));
  });

  it.each(LOOK_ALIKES[language])('sees nothing in %s', (code) => {
    expect(factsOf(subject(language, code))).toEqual([]);
  });
});

it.each([
  ['open-end', py('for x in xs:\n    if x:\n        return True«¦\nreturn False»')],
  ['never-reset', py('n = 0\nfor row in xs:\n«¦    n = 0\n»    for x in row:\n        n += x\n    print(n)\nreturn n')],
  [
    'reopened-file',

    py(
      '«for x in xs:\n    with open("a", "w") as g:¦with open("a", "w") as g:\n    for x in xs:»\n        g.write(x)\nreturn xs',
    ),
  ],
  [
    'reopened-file',

    py(
      '«for x in xs:\n    g = open("a", "w")¦g = open("a", "w")\nfor x in xs:»\n    g.write(x)\n«    ¦»g.close()\nreturn xs',
    ),
  ],
])('only suspects %s, which a correct program may have too', (cause, marked) => {
  const code = side(marked, '$1');
  const [fact] = factsOf(subject('python', code));
  expect(fact).toMatchObject({ cause, certain: false });
  expect(render(code, fact?.mends?.[0]?.pieces ?? []).replaceAll(' ', '')).toBe(side(marked, '$2').replaceAll(' ', ''));
});

it('names both a branch that cannot run and the one that covers it', () => {
  const [fact] = factsOf(subject('python', py('if xs > 5:\n    return 1\nelif xs > 8:\n    return 2')));
  expect(fact).toMatchObject({ cause: 'dead-branch', names: { line: '4', earlierLine: '2' } });
});

it.each<[Language, string, Input['kind'], (string | null)[]]>([
  ['python', py('"""Counts."""\n# TODO\npass'), 'call', ['f']],
  ['python', `${py('return len(xs)')}def g(xs):\n    return None\n`, 'call', ['g']],
  ['python', 'def g(xs):\n    return max(xs)\n', 'call', ['f']],
  ['python', 'n = int(input())\n', 'stdin', [null]],
  ['python', `${py('return len(xs) + one()')}def one():\n    return 1\n`, 'call', []],
  ['c', 'void pop() {}\nvoid spare() {}\nint main() { pop(); return 0; }', 'stdin', ['pop']],
  ['c', 'int main() { int n; scanf("%d", &n); return 0; }', 'stdin', [null]],
  ['cpp', 'struct A { A() {} };\nint main() { A(); cout << 1; }', 'stdin', []],
])('tells what is not started in %s: %s', (language, code, kind, names) => {
  expect(unwrittenParts(subject(language, code, kind)).map(({ place }) => place.within)).toEqual(names);
});
