import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LANGUAGES, type Language } from '../../../sandboxes/sandbox.js';
import { plainText } from '../../common/reply.js';
import type { Problem } from '../../problem/problem.js';
import { prepare } from '../conversation/prepare.js';
import { sentIn } from '../conversation/receive.js';
import { readMessage } from '../paste/message.js';
import { arrangePasted } from './pasted.js';
import { filesOf, oneFileProblem, problemWith } from './testing/problems.js';

function paste(text: string, problem: Problem, last: Record<string, string> = {}) {
  const result = arrangePasted([{ name: '', text }], problem, filesOf(last));
  if ('refusal' in result) return { texts: [], said: plainText(result.refusal) };
  return { texts: result.files.map((file) => file.text), said: plainText(result.notes) };
}

const PURSE = `"""A purse."""

LIMIT = 5


class Purse:
    def __init__(self):
        self.coins = 0

    def add(self, n):
        pass

    def total(self):
        return self.coins


def fee(n):
    pass
`;
const PYTHON = problemWith('python', { 'purse.py': PURSE }, ['Purse().add(1).total()', 'fee(1)']);
const ADD = '    def add(self, n):\n        self.coins += n';
const WITH_ADD = PURSE.replace('    def add(self, n):\n        pass', ADD);

describe('a Python method', () => {
  it.each([
    ['as it is indented', ADD],
    ['moved to the left', 'def add(self, n):\n    self.coins += n'],
    ['with its first line trimmed', ADD.trim()],
    ['with its class', `class Purse:\n${ADD}`],
  ])('takes the place of its namesake, %s', (_, text) => {
    expect(paste(text, PYTHON)).toEqual({
      texts: [WITH_ADD],
      said: "I put `add` into the starter's `purse.py`, as lines 10 to 11.",
    });
  });

  it('goes into the last version, with its import and a new helper', () => {
    const text = 'import math\n\ndef half(n):\n    return n / 2\n\ndef fee(n):\n    return math.ceil(half(n))';
    const { texts, said } = paste(text, PYTHON, { 'purse.py': WITH_ADD });
    expect(texts).toEqual([
      WITH_ADD.replace('LIMIT', 'import math\nLIMIT').replace('def fee(n):\n    pass', text.slice(13)),
    ]);
    expect(said).toContain('`half` and `fee` into your last version of `purse.py`');
  });

  it('keeps the value of a long string, and a bracket that is left open', () => {
    expect(paste('def add(self, n):\n    return ("""a\nb"""', PYTHON).texts[0]).toContain(
      '        return ("""a\nb"""\n\n    def total',
    );
  });
});

const SHELF = `import java.util.List;

public class Shelf {
    private int count;

    Shelf(int count) {
        this.count = count;
    }

    int take() {
        return 0;
    }

    @Override
    int take(int n) {
        return 1;
    }

    String name() {
        return "}";
    }
}
`;
const BOOK = 'class Book {\n    String name() {\n        return "";\n    }\n}\n';
const JAVA = problemWith('java', { 'Shelf.java': SHELF, 'Book.java': BOOK }, ['new Shelf(1).take().name()']);

describe('Java', () => {
  it('replaces the overload with the same parameters, and a constructor', () => {
    expect(paste('int take(int k) {\n    return k;\n}', JAVA).texts[0]).toBe(
      SHELF.replace('@Override\n    int take(int n) {\n        return 1;', 'int take(int k) {\n        return k;'),
    );
    expect(paste('Shelf(int count) {\n        count = 2;\n    }', JAVA).texts[0]).toBe(
      SHELF.replace('this.count = count', 'count = 2'),
    );
  });

  it('adds a field and an import that come with a method', () => {
    const [text] = paste('import java.util.Map;\nprivate Map m;\nint take() {\n    return 7;\n}', JAVA).texts;
    expect(text).toContain('List;\nimport java.util.Map;\n');
    expect(text).toContain('    private Map m;\n    int take() {\n        return 7;\n    }\n\n    @Override');
  });

  it('asks which class a method of both is for', () => {
    expect(paste('String name() { return "x"; }', JAVA).said).toBe(
      'Your code could belong in `Shelf.java` or `Book.java`.',
    );
  });

  it('gives each class of one paste its own file', () => {
    const [shelf, book] = paste(`${SHELF}\n${BOOK}`, JAVA).texts;
    expect([shelf, book]).toEqual([SHELF.trimEnd(), `import java.util.List;\n${BOOK}`]);
  });
});

it('puts a C++ function that is not there yet inside the namespace, and a C one below the includes', () => {
  const starter = { 'a.cpp': '#include "a.h"\n\nnamespace a {\n\n}  // a\n', 'a.h': '#pragma once\n' };
  const last = { 'a.h': '#pragma once\nnamespace a { int f(); }' };
  expect(paste('int f() { return 1; }', problemWith('cpp', starter, ['a::f()']), last).texts[0]).toBe(
    '#include "a.h"\n\nnamespace a {\n\nint f() { return 1; }\n}  // a\n',
  );
  const withHeader = problemWith('c', { 'a.c': '#include "a.h"\n' }, ['f()'], { 'a.h': '#define N 1\nint f();' });
  expect(paste('#include <math.h>\nint f() { return N; }', withHeader).texts[0]).toBe(
    '#include "a.h"\n#include <math.h>\n\nint f() { return N; }\n',
  );
});

const SCRIPT = 'def twice(n):\n    return n\n\nprint(twice(int(input())))\n';
const C = '#include <stdio.h>\nint n;\nint get() { return 1; }\nint main() { return get(); }\n';

it('keeps the rest of a program that reads its input', () => {
  expect(paste('def twice(n):\n    return 2 * n', problemWith('python', { 'a.py': SCRIPT }, [])).texts[0]).toContain(
    '2 * n\n\nprint(',
  );
  expect(paste('int get() { return 2; }', problemWith('c', { 'a.c': C }, [])).texts[0]).toBe(C.replace('1', '2'));
});

it.each([
  ['a tested function', PYTHON, PURSE.slice(0, PURSE.indexOf('\n\ndef fee'))],
  ['a method', JAVA, SHELF.replace(/ {4}String name[\s\S]*?\n {4}\}\n/, '')],
  [
    'a helper and a global',
    problemWith('c', { 'a.c': C }, []),
    '#include <stdio.h>\nint main() { int m = 1, n; return n; }',
  ],
  [
    'trial code',
    problemWith('python', { 'a.py': 'def f(xs):\n    pass\nxs = [1]\nprint(f(xs))' }, ['f([])']),
    'def f(xs):\n    return xs',
  ],
  ['every name that it had', PYTHON, 'def charge(n):\n    return 1'],
])('runs a whole file as it is, without %s', (_, problem, text) => {
  const { texts, said } = paste(text, problem);
  expect(texts[0]).toBe(text);
  expect(said).not.toContain('I put');
});

type Change = [what: string, language: Language, call: string, before: string, after: string];

const F = 'def f(xs):\n    return sum(xs)';
const SOLVE = 'def solve():\n    print(input())\n';
const BOX = 'class Box {\n  int v = 1;\n  int get() { return Math.max(v, 0); }\n}';
const STACKED = 'import java.util.*;\nclass Box {\n  int get() { return new Stack<Box>().size(); }\n}';
const ABS = '#include <stdlib.h>\nint f(int x) { return abs(x); }';
const PLAIN = 'int f(int *xs) { int i, n = 0; return xs[i] * n; }';
const COUNTER = 'class Box:\n    def get(self):\n        self.n = 1\n        return self.n';

describe.each(['last version', 'starter'])('beside the %s', (from) => {
  function pasted(...[, language, call, before, after]: Change) {
    const calls = call ? [call] : [];
    if (from === 'starter') return paste(after, problemWith(language, { a: before }, calls)).texts[0];
    return paste(after, oneFileProblem(language, calls), { '': before }).texts[0];
  }

  it.each<Change>([
    ['a global that hid a built-in', 'python', 'f([])', `sum = 0\n${F}`, F],
    ['a helper that hid a built-in', 'python', 'f([])', `def sum(xs):\n    return 0\n${F}`, F],
    ['a helper that is now imported', 'python', 'f([])', `def g(): pass\n${F}`, 'from m import g\ndef f(xs): g()'],
    ['a global that is now local', 'python', 'f([])', `a = 0\nb = 0\n${F}`, 'def f(xs):\n    a, c = [b for b in xs]'],
    ['imports', 'python', 'f([])', `import numpy as np\nfrom maths import *\n${F}`, F],
    ['a main guard', 'python', '', `${SOLVE}if __name__ == "__main__":\n    solve()`, `${SOLVE}solve()`],
    ['methods', 'python', 'Box().get()', `${COUNTER}\n    def n(self): pass\n    def __init__(self): pass`, COUNTER],
    ['a constructor', 'java', 'new Box().get()', BOX.replace('\n', '\n  Box() { v = 0; }\n'), BOX],
    ['a method that the library has', 'java', 'new Box().get()', BOX.replace('\n', '\n  int max() {}\n'), BOX],
    ['a class that the library has', 'java', 'new Box().get()', `${STACKED}\nclass Stack {}`, STACKED],
    ['an import', 'java', 'new Box().get()', `import java.utils.*;\n${BOX}`, BOX],
    ['an include', 'c', 'f(0)', `#include <conio.h>\n${PLAIN}`, PLAIN],
    ['an include, for another', 'c', 'f(0)', ABS.replace('stdlib', 'conio'), ABS],
    ['a function that the library has', 'c', 'f(0)', `int abs(int x) { return x; }\n${ABS}`, ABS],
  ])('a whole paste stays without %s', (...change) => {
    expect(pasted(...change)).toBe(change[4]);
  });

  it.each<Change>([
    ['its helper', 'python', 'f([])', `def kept(): pass\n${F}`, 'def f(xs):\n    return kept()'],
    ['its constant', 'python', 'f([])', `kept = 1\n${F}`, 'def f(xs):\n    return xs == kept'],
    ['its module', 'python', 'f([])', `import kept\n${F}`, 'def f(xs):\n    return kept.g(xs)'],
    ['the source of a name', 'python', 'f([])', `from kept import *\n${F}`, 'def f(xs):\n    return sqrt(xs)'],
    ['the main program', 'python', '', `${SOLVE}solve(kept)`, `seen = set()\n${SOLVE}`],
    ['its field', 'java', 'new Box().get()', BOX.replace('v =', 'kept ='), 'class Box { int get() { return kept; } }'],
    ['its macro', 'c', 'f(0)', `#define kept 2\n${PLAIN}`, 'int f(int *xs) { return g(xs[0] * kept); }'],
    ['its library', 'c', 'f(0)', `#include <kept.h>\n${PLAIN}`, 'int f(int x) { return abs(x); }'],
  ])('a part gets %s', (...change) => {
    expect(pasted(...change)).toContain('kept');
  });
});

describe('a block with comments that name files', () => {
  const run = (language: Language, text: string) => {
    const sent = sentIn(readMessage(`\`\`\`\n${text}\n\`\`\``, []));
    const result = sent && prepare(sent, oneFileProblem(language, []));
    return result && ('files' in result ? result.files.map((file) => file.text) : plainText(result.refusal));
  };
  const JAVA_SECTIONS =
    'import java.util.*;\n// Node.java\nclass Node { List<Node> all; }\n// Main.java\npublic class Main { public static void main(String[] a) { new Node(); } }';

  it.each<[Language, string]>([
    ['java', JAVA_SECTIONS],
    [
      'c',
      '#include <stdio.h>\n// g.h\nint g(void);\n// g.c\nint g(void) { return 0; }\n// main.c\nint main() { g(); }',
    ],
    ['python', '# helpers.py\ndef f(x):\n    return x\n# main.py\nprint(f(input()))'],
  ])('is one file in %s', (language, text) => {
    expect(run(language, text)).toEqual([text]);
  });

  it('is several if one imports another, or if they cannot be one', () => {
    expect(run('python', '# helpers.py\nX = 1\n# main.py\nimport helpers\nprint(helpers.X)')).toHaveLength(2);
    const withImport = expect.stringMatching(/^import java.util/);
    expect(run('java', JAVA_SECTIONS.replace('class Node', 'public class Node'))).toEqual([withImport, withImport]);
  });

  it('is refused if they are too many', () => {
    const sections = Array.from({ length: 40 }, (_, at) => `# a${at % 2}.py\nimport a1\nx = ${at}`);
    expect(run('python', sections.join('\n'))).toContain('I run up to 30 files');
  });
});

it('refuses many blocks for one very long file', () => {
  const blocks = Array.from({ length: 10 }, () => ({ name: 'purse.py', text: ADD }));
  expect(arrangePasted(blocks, PYTHON, [])).toHaveProperty('files');
  expect(arrangePasted(blocks, PYTHON, filesOf({ 'purse.py': PURSE.padEnd(60_000, '#') }))).toHaveProperty('refusal');
});

it('never fails on broken code, nor loses a marked line of it', () => {
  const pieces = [
    'def add(self):',
    'class Purse:',
    '\n',
    '\n    ',
    '{',
    '}',
    '(',
    ')',
    ';',
    '@',
    '#',
    'int take()',
    'class Shelf',
    'namespace a',
    'x = 1',
    'template',
  ];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((some) => some.join(' '));
  fc.assert(
    fc.property(texts, fc.constantFrom(...LANGUAGES), (text, language) => {
      const problem = problemWith(language, { a: language === 'python' ? PURSE : SHELF }, ['take(add(Purse, Shelf))']);
      expect(paste(`${text}\nmark = 1;`, problem).texts[0]).toContain('mark = 1');
    }),
    { seed: 1, numRuns: 400 },
  );
});
