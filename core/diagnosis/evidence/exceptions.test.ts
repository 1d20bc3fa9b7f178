import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { openSandbox } from '../../../sandboxes/index.js';
import type { Sandbox } from '../../../sandboxes/sandbox.js';
import { DEFAULT_SEARCH } from '../../common/search-options.js';
import { compose, render } from '../../program/edits/edit.js';
import { parse } from '../../program/syntax/program.js';
import { prepare } from '../diagnose.js';
import { allCauses } from '../explaining/catalogue.js';
import { strictProblemOf, unguarded } from '../search/testing/requests.js';
import { exceptions } from './exceptions.js';

/** The test is 1 if the public one crashes, and null if only the hidden one does. The last is in the mended program. */
type Case = [cause: string, code: string, line: number, test: 1 | null, piece?: string, mended?: string];

const py = (body: string): string => `def f(xs):\n${body.replace(/^/gm, '    ')}\n`;

const PYTHON: Case[] = [
  ['bad-index', py('for i in range(len(xs)):\n    n = xs[i + 1]\nreturn n'), 3, 1, 'xs[i + 1]', 'range(len(xs) - 1)'],
  ['bad-index', py('return 1 + xs[0]'), 2, null, 'xs[0]'],
  ['unknown-name', py('return len(ys)'), 2, 1, 'ys', 'len(xs)'],
  ['unknown-name', py('return math.ceil(len(xs))'), 2, 1, 'math', 'import math\n'],
  ['unset-local', py('for x in xs:\n    last = x\nreturn len(xs) + last'), 4, null, 'last'],
  ['unset-local', `n = 0\n${py('n += 1\nreturn n')}`, 3, 1, 'n', 'global n'],
  ['no-value', py('return len(None)'), 2, 1, 'return len(None)'],
  ['zero-divisor', py('return 1 + 9 // len(xs)'), 2, null, '9 // len(xs)'],
  ['empty-collection', py('return max(xs)'), 2, null, 'max(xs)'],
  ['endless-recursion', py('n = len(xs)\nreturn n + f(xs[1:])'), 3, 1, 'f(xs[1:])'],
  ['wrong-arguments', py('return f()'), 2, 1, 'f()'],
  ['input-used-up', py('return input()'), 2, 1, 'input()'],
  ['endless-loop', py('i = 0\nwhile i < 2:\n    i += 1\nwhile i != 3:\n    i += len(xs) // 2\nreturn i'), 5, null],
  // A hidden input must not be spelt out by way of the name that a message quotes.
  ['unknown-name', py('if xs:\n    return 2\na = b = 0\neval(chr(98 + len(xs)), {}) + a + b'), 5, null, 'eval'],
  ['own-exception', py('if xs:\n    raise TypeError("no list")\nreturn 0'), 3, 1],
];

const JAVA: Case[] = [
  [
    'bad-index',
    'int f(int[] a) {\n  int n = 0;\n  for (int i = 0; i <= a.length; i++)\n    n += a[i];\n  return n;\n}',
    4,
    1,
    'a[i]',
    'i < a.length',
  ],
  ['no-value', 'int f(int[] a) {\n  String s = a.length > 0 ? "ab" : null;\n  return s.length();\n}', 3, null],
];

describe.each([
  ['python', PYTHON, ['f([1, 1])', 'f([])']],
  ['java', JAVA, ['f(new int[] {1, 1})', 'f(new int[] {})']],
] as const)('exceptions in %s', (language, cases, [shown, hidden]) => {
  const problem = strictProblemOf(language, 'call', '', [
    [shown, '2'],
    [hidden, '0'],
  ]);
  let sandbox: Sandbox;
  beforeAll(async () => {
    sandbox = await openSandbox(language);
  });
  afterAll(() => sandbox.close());

  it.each(cases)('names %s in %s', async (cause, code, line, test, ...[piece, mended]) => {
    const options = { ...DEFAULT_SEARCH, budgetSeconds: 100 };
    const { task, graded } = await prepare({ ...(await unguarded(problem)), sandbox, code, options });
    if (graded.mask === null) throw new Error('It does not compile.');
    const [clue] = await exceptions.examine(task, parse(language, code), graded);
    expect(clue).toMatchObject({ cause, place: { line }, evidence: { kind: 'crash', test } });
    expect(allCauses()).toHaveProperty(cause);
    if (piece) expect(clue?.names?.code?.slice(0, piece.length)).toBe(piece);
    if (mended) expect(render(code, compose(clue?.mends.slice(0, 1) ?? []) ?? [])).toContain(mended);
  });
});
