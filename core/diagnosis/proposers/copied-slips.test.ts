import { beforeAll, expect, it } from 'vitest';
import { editOf, piece, render } from '../../program/edits/edit.js';
import { loadLanguage, parse } from '../../program/syntax/program.js';
import { copiesIn } from './copied-slips.js';

beforeAll(() => loadLanguage('c'));

function copied(code: string, start: number, length: number, text: string): string[] {
  const program = parse('c', code);
  const edit = editOf(program, [piece(start, start + length, text)]);
  return copiesIn(program)(edit).map(({ pieces }) => render(code, pieces));
}

it('makes a change in every copy of its expression, and in those from it on', () => {
  const code = 'void f() { g(s[i]); h(s[i], s[j]); k(s[i]); }';
  expect(copied(code, code.indexOf('s[i], '), 1, 't')).toEqual([
    'void f() { g(t[i]); h(t[i], s[j]); k(t[i]); }',
    'void f() { g(s[i]); h(t[i], s[j]); k(t[i]); }',
  ]);
});

it('adds a statement after every copy of its neighbour', () => {
  const code = 'void f() { if (a) { n += m; } else { n += m; } }';
  expect(copied(code, code.indexOf(';') + 1, 0, ' n++;')).toEqual([code.replaceAll('m;', 'm; n++;')]);
});

it('has nothing for a line with no copy', () => {
  expect(copied('void f() { g(s[i]); }', 13, 1, 't')).toEqual([]);
});
