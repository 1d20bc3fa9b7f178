import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LANGUAGES } from '../../../sandboxes/sandbox.js';
import { plainText } from '../../common/reply.js';
import type { Problem } from '../../problem/problem.js';
import { arrangePasted } from './pasted.js';
import { filesOf, problemWith } from './testing/problems.js';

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
  expect(
    paste('#include <math.h>\nint f() { return 1; }', problemWith('c', { 'a.c': '#include "a.h"\n' }, ['f()']))
      .texts[0],
  ).toBe('#include "a.h"\n#include <math.h>\n\nint f() { return 1; }\n');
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
