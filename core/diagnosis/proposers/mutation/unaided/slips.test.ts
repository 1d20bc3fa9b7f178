import { beforeAll, expect, it } from 'vitest';
import { LANGUAGES, type Language } from '../../../../../sandboxes/sandbox.js';
import { compose, type Edit, render } from '../../../../program/edits/edit.js';
import { NewVariables } from '../../../../program/edits/new-variables.js';
import { loadLanguage, parse } from '../../../../program/syntax/program.js';
import { problemOf } from '../../../../testing/problems.js';
import { Ingredients } from '../../ingredients.js';
import type { Context, Suggestions } from '../../proposer.js';
import { proposeMutations } from '../index.js';

/** Of a short program's edits, about as many as the first batch runs. */
const EARLY = 40;
const HEADER = 'typedef struct { int start; int count; int *items; } box;\nenum state { EMPTY, FULL };\n';

beforeAll(() => Promise.all(LANGUAGES.map(loadLanguage)));

/** `«wrong¦right»` marks the slip. */
const side = (code: string, which: '$1' | '$2'): string => code.replace(/«([^»]*?)¦([^»]*)»/g, which);
const squeezed = (code: string): string => code.replace(/\s+/g, ' ').trim();

/** What the likeliest mutations make of a program that fails its one test. Nothing is run. */
async function earlyVersions(language: Language, code: string, call: string, expected: string): Promise<string[]> {
  const plain = problemOf(language, 'call', [[call, expected]]);
  const problem = { ...plain, settings: { ...plain.settings, files: [{ name: 'box.h', text: HEADER }] } };
  const program = parse(language, code);
  const listed: { weight: number; make: () => Edit | null }[] = [];
  const suggest: Suggestions = {
    edit: (weight, make) => listed.push({ weight, make }),
    family: () => undefined,
    eachOf: (places) => places,
    under: () => suggest,
  };
  const task = { code: '', checks: [0], tests: problem.tests, credit: () => 0 };
  const runs = [{ ending: 'finished', output: '7' }];
  const context = {
    program,
    problem,
    task,
    runs,
    routines: program.routines,
    ingredients: new Ingredients(),
    newVariables: new NewVariables(program, ''),
    index: {},
  };
  await proposeMutations(context as unknown as Context, suggest);
  const edits = listed.sort((a, b) => b.weight - a.weight).flatMap(({ make }) => make() ?? []);
  return edits.slice(0, EARLY).map((edit) => squeezed(render(code, compose([edit]) ?? [])));
}

const pair = (method: string): string =>
  `class P:\n  def __init__(self, x, y):\n    self.x = x\n    self.y = y\n  def f(self, other):\n    ${method}\n`;

it.each<[string, Language, string, string?, string?]>([
  ['a constant of an enum in a header', 'c', 'int f(box *b) { if (b->count) return «EMPTY¦FULL»; return EMPTY; }'],
  ['an error number', 'c', 'void f(int n) { if (n) errno = «ENODATA¦ENOBUFS»; }', 'errno == ENOBUFS'],
  ['a member of a record in a header', 'c', 'int f(box *b) { return b->«start¦count»; }'],
  ["another object's field", 'python', pair('return self.x * other.«x¦y»')],
  ['the object itself for the other', 'python', pair('return self.x + «self¦other».x')],
  [
    'two objects the wrong way round',
    'java',
    'class S { int[] xs; boolean has(int x) { return x > 0; } boolean f(S other) { for (int x : «¦other.»xs) if (!«other.¦»has(x)) return false; return true; } }',
  ],
  [
    'a value that is never read',
    'python',
    'def f(xs, g):\n  ys = []\n  for x in xs:\n    y = g(x)\n    ys += [«x¦y»]\n  return ys\n',
  ],
  [
    'the length of the input for a count',
    'cpp',
    "bool f(std::string s) { int n = 0; for (char c : s) { if (c != ' ') n++; } return «s.size()¦n» > 1; }",
  ],
  [
    'a result that is not kept',
    'c',
    'int f(int *a, int at) { if (at > 3) return at; «¦at = »f(a, at); a[at] = 1; return at + 1; }',
  ],
  [
    'a test for multiples that comes too late',
    'c',
    'int f(int n) { if (n % «4¦8» == 0) return «1¦2»; if (n % «8¦4» == 0) return «2¦1»; return 0; }',
  ],
  ['missing brackets', 'java', 'class A { int f(int a, int b) { return «¦(»a + b«¦)» / 2; } }'],
  [
    'tests in the wrong order',
    'python',
    'def f(a, b):\n  if «a:\n    return 1¦b:\n    return 2»\n  if «b:\n    return 2¦a:\n    return 1»\n  return 0\n',
  ],
  [
    "a neighbour's update",
    'c',
    'int g(box *b) { b->start = (b->start + 1) % 4; return 0; }\nint f(box *b) { b->items[b->start] = 1; «¦b->start = (b->start + 1) % 4; »return 0; }',
  ],
  ["a string's end", 'c', "void f(char *s, int n) { for (int i = 0; i < n; i++) { s[i] = 'a'; } «¦s[n] = '\\0'; »}"],
  [
    'a separator after the last item',
    'python',
    'def f(xs):\n  s = ""\n  for i, x in enumerate(xs):\n    s += x\n    «¦if i < len(xs) - 1:\n      »s += ","\n  return s\n',
  ],
  [
    'a duplicate',
    'python',
    'def f(xs):\n  ys = []\n  for x in xs:\n    «¦if x not in ys:\n      »ys.append(x)\n  return ys\n',
  ],
  ['an empty input', 'python', 'def f(xs):\n  «¦if not xs:\n    return []\n  »return [xs[0]]\n', 'f([])', '[]'],
  ['a class of characters', 'python', 'import re\ndef f(s):\n  return re.findall("[a-z«¦0-9»]+", s)\n'],
  ['a pattern for dates', 'java', 'class A { String f() { return "dd/«mm¦MM»/yyyy"; } }'],
  ['an alphabet', 'python', 'ABC = "abcdefghijkl«nm¦mn»opqrstuvwxyz"\ndef f(i):\n  return ABC[i]\n'],
  ["an f-string's hole", 'python', 'def f(n):\n  return f"{n} then {n«¦ - 1»}"\n'],
  ['a narrow local', 'java', 'class A { long f(int n) { «int¦long» p = 1; while (n > 0) { p *= n--; } return p; } }'],
  ['a step in a table', 'python', 'STEPS = [(0, 1), (0, -1), (1, 0), («¦-»1, 0)]\ndef f(i):\n  return STEPS[i]\n'],
  ['a cut with no room for its dots', 'python', 'def f(s):\n  return s[:«20¦17»] + "..."\n'],
  ["a letter's value", 'cpp', "int f(char c) { return c - 'a'«¦ + 10»; }"],
  ['a number for its digit', 'c', "void f(char *s, int n) { s[0] = «¦'0' + »n; }"],
  ["a lambda's test", 'python', 'def f(xs):\n  return filter(lambda x: x «>¦>=» 0, xs)\n'],
])('proposes early the mend of %s', async (_, language, marked, call = 'f()', expected = '1') => {
  expect(await earlyVersions(language, side(marked, '$1'), call, expected)).toContain(squeezed(side(marked, '$2')));
});
