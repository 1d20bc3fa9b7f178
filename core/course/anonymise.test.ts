import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Language } from '../../sandboxes/sandbox.js';
import { essence } from '../program/syntax/lexemes.js';
import { problemOf } from '../testing/problems.js';
import { anonymise } from './anonymise.js';

const ANN = { student: 'ist190001', name: 'Ann Lee', email: 'ann@example.edu' };
const clean = (language: Language, code: string, expected = '') =>
  anonymise(code, [ANN, { student: '4711002' }], problemOf(language, 'stdin', [['', expected]]));

it.for<[Language, string, string]>([
  ['c', '/* By\n   Zoë */ int x; // with Bo\n', '/*\n*/ int x; //\n'],
  ['c', 'case 1: puts("// a"); /* fall through */', 'case 1: puts("// a"); /* fall through */'],
  ['java', 'String by = "ANN LEE, ist190001";', 'String by = "Someone, someone";'],
  ['java', 'class AnnLeeLab { int lee_ann, id = 4711002; }', 'class SomeoneLab { int someone, id = 1111111; }'],
  ['c', 'Name: Lee, Ann\nputs("bo@example.org"); int plannlee;', 'Name: Someone\nputs("someone"); int plannlee;'],
  ['python', '__author__ = ["Bo",\n "Cy"]\nx = "Di"', '__author__ = ["",\n ""]\nx = "Di"'],
  ['python', 'def f():\n    r"""Bo"""\n    "Cy"\n', 'def f():\n    r""""""\n    ""\n'],
  ['python', '"""By\nBo"""\ndef f():\n    \'\'\'Cy\'\'\'  # Di\n', '"""\n"""\ndef f():\n    \'\'\'\'\'\'  #\n'],
  ['python', 'print(\n"""#1"""\n)\nx = """a"""\n', 'print(\n"""#1"""\n)\nx = """a"""\n'],
])('%s: %j', ([language, code, expected]) => {
  expect(clean(language, code)).toBe(expected);
});

it('keeps a name that the problem asks for', () => {
  expect(clean('python', 'print("Ann Lee")', 'Ann Lee\n')).toBe('print("Ann Lee")');
});

it('keeps the tokens and their lines, and changes nothing the second time', () => {
  const pieces = fc.array(fc.constantFrom('x', ' ', '\n', '/*', '*/', '//', '"', "'", '/', '*', '(', 'Bo'));
  fc.assert(
    fc.property(pieces, (parts) => {
      const code = parts.join('');
      const once = clean('c', code);
      expect(essence(once, 'c')).toBe(essence(code, 'c'));
      expect(once.split('\n').length).toBe(code.split('\n').length);
      expect(clean('c', once)).toBe(once);
    }),
    { seed: 1, numRuns: 500 },
  );
});

it('does not read a name into an id that is a hash', () => {
  const code = 'int af = a - f;';
  expect(anonymise(code, [{ student: 'a1bcd2e3f' }], problemOf('c', 'stdin', []))).toBe(code);
});
