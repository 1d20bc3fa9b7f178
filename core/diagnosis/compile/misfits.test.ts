import { beforeAll, expect, it } from 'vitest';
import { LANGUAGES, type Language } from '../../../sandboxes/sandbox.js';
import { compose, render } from '../../program/edits/edit.js';
import { loadLanguage, parse } from '../../program/syntax/program.js';
import { problemOf } from '../../testing/problems.js';
import { misfitsOf } from './misfits.js';

beforeAll(() => Promise.all(LANGUAGES.map(loadLanguage)));

interface Case {
  language: Language;
  name: string;
  /** `«wrong¦right»` marks what the mend changes. */
  code: string;
  other?: string;
  message: string;
  cause: string;
}

const side = (code: string, which: '$1' | '$2'): string => code.replace(/«([^»]*?)¦([^»]*)»/g, which);

it.each<Case>([
  {
    language: 'c',
    name: 'a.h',
    code: '#ifndef A\n«¦int area(int side);\n»#endif\n',
    other: 'int area(int side) { return side; }',
    message: 'implicit declaration of function ‘area’',
    cause: 'undeclared-function',
  },
  {
    language: 'c',
    name: 'a.c',
    code: '«int area(int n)¦long area(const long n)» { return n; }',
    other: 'long area(const long side);',
    message: 'conflicting types for ‘area’; have ‘int(int)’',
    cause: 'header-disagrees',
  },
  {
    language: 'c',
    name: 'a.c',
    code: 'int other;\n',
    other: 'int area(int side);',
    message: "undefined reference to `area'",
    cause: 'not-started',
  },
  {
    language: 'cpp',
    name: 'a.cpp',
    code: 'int box::area()«¦ const» { return 1; }',
    other: 'struct box { int area() const; };',
    message: 'no declaration matches ‘int box::area()’',
    cause: 'header-disagrees',
  },
  {
    language: 'java',
    name: 'Box.java',
    code: 'class Box { int «Area¦area»() { return 1; } }',
    message: 'cannot find symbol\n  symbol:   method area()',
    cause: 'misnamed-function',
  },
  {
    language: 'java',
    name: 'Box.java',
    code: 'class Box { «private¦public» int area() { return 1; } }',
    message: 'area() has private access in Box',
    cause: 'private-to-tests',
  },
  {
    language: 'java',
    name: 'Box.java',
    code: 'class Box { int area() { return 1; } }',
    message: 'method area in class Box cannot be applied to given types;',
    cause: 'unfit-signature',
  },
])('places "$message" in $name', ({ language, name, code: marked, other = '', message, cause }) => {
  const plain = problemOf(language, 'call', [['area(2)', '4']], { reference: 'int area(int side);' });
  const problem = {
    ...plain,
    settings: { ...plain.settings, name, files: [{ name: 'other.c', text: other }] as const },
  };
  const code = side(marked, '$1');
  const [clue] = misfitsOf(problem, parse(language, code), [{ message, line: 3, column: 1, file: 'tests' }]);
  expect(clue?.cause).toBe(cause);
  expect(render(code, compose(clue?.mends.slice(0, 1) ?? []) ?? [])).toBe(side(marked, '$2'));
});
