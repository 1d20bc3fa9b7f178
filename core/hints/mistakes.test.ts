import { expect, test } from 'vitest';
import type { Language, Run } from '../../sandboxes/sandbox.js';
import { COMPILERS } from '../diagnosis/compile/languages/index.js';
import { type Diagnosis, type Finding, undiagnosed } from '../diagnosis/diagnosis.js';
import { allCauses } from '../diagnosis/explaining/catalogue.js';
import type { Repair } from '../diagnosis/search/repair.js';
import type { Problem } from '../problem/problem.js';
import { singleFile } from '../problem/submission.js';
import { COMPILE_ERRORS } from './grouping/compile-errors.js';
import { describeMistake, isSameMistake, mistakeOf } from './mistakes.js';
import { readMistake } from './notes/note.js';

const problemIn = (language: Language) =>
  ({ language, compare: 'exact', tests: [], settings: {} }) as unknown as Problem;
const keyOf = (diagnosis: Diagnosis, language: Language = 'c') =>
  mistakeOf(problemIn(language), singleFile('int main() { return 0; }'), diagnosis);

function failing(output: string, expected: string, rest: Partial<Diagnosis> = {}, ending: Run['ending'] = 'finished') {
  const test = { name: '1', public: true, input: { kind: 'stdin' as const, text: '' }, expected };
  return { ...undiagnosed({ mask: '0', failure: { number: 1, test, run: { ending, output } } }, 0), ...rest };
}

const found = (cause: string, kind: 'fact' | 'step' | 'difference'): { finding: Finding } => ({
  finding: { cause, place: { line: 1, within: null }, evidence: { kind } },
});
const explained = (cause: string) => ({ ...found('peer', 'step'), explanation: { mistake: { cause, blanks: {} } } });
const doubtful = { repair: { step: { doubtful: true } } as Repair };

test.for<[string, Diagnosis]>([
  ['loop-stops-early', failing('3', '6', explained('loop-stops-early'))],
  ['loop-stops-early', failing('3', '6', explained('range-stops-early'))],
  ['stuck-loop', failing('', '6', found('stuck-loop', 'fact'), 'time')],
  ['missing-case/no-output', failing('', '0', explained('missing-case'))],
  ['missing-case/extra-within', failing('1 02', '1 2', explained('missing-case'))],
  ['prompt-printed', failing('n? 6', '6', { ...explained('extra-text'), symptom: { kind: 'prompt' } })],
  ['missing-line-end/at-end', failing('1\n2', '1\n2\n')],
  ['missing-line-end/between-lines', failing('12\n', '1\n2\n', explained('missing-print'))],
  ['trailing-blank', failing('1 2 \n', '1 2\n', explained('stray-separator'))],
  ['extra-space/at-start', failing('1\n  2\n', '1\n 2\n')],
  ['extra-space/between-items', failing('1  2\n', '1 2\n')],
  ['stray-byte/at-end', failing('1 2\u{FFFD}', '1 2', explained('missing-guard'))],
  ['unnamed/wrong-answer', failing('3', '6', found('wrong-operator', 'step'))],
  ['unnamed/stops-early', failing('1', '1 2', found('short-output', 'difference'))],
  ['unnamed/crashes', failing('', '6', { ...found('stuck-loop', 'fact'), ...doubtful }, 'crashed')],
  ['unnamed', undiagnosed({ mask: '10', failure: null }, 0)],
])('a diagnosis is grouped as %s', ([key, diagnosis]) => {
  expect(keyOf(diagnosis)).toBe(key);
});

test('a program that passes, or is in another language, has no mistake', () => {
  expect(keyOf({ ...undiagnosed({ mask: '11', failure: null }, 0), ...found('past-end', 'fact') })).toBeNull();
  expect(keyOf({ ...undiagnosed({ mask: null, diagnostics: [] }, 0), writtenIn: 'python' })).toBeNull();
});

test.for<[Language, string, string]>([
  ['java', "';' expected", 'semicolon'],
  ['c', "'format' undeclared (first use in this function)", 'unknown-name'],
  ['c', "implicit declaration of function 'prinft'", 'unknown-function'],
  ['python', 'IndentationError: unexpected indent', 'indentation'],
  ['c', 'a type of error that nobody has seen', 'other'],
])('in %s, "%s" is of the kind %s', ([language, message, kind]) => {
  const grade = { mask: null, diagnostics: [{ message, line: 1 }] };
  expect(keyOf(undiagnosed(grade, 0), language)).toBe(`compile-error/${kind}`);
});

test('nearly every error that Rung explains has a kind, and every kind has an error', () => {
  const explanations = Object.values(COMPILERS).flatMap(({ faults }) => faults.map(({ says }) => says));
  const kinds = explanations.map(
    (said) => Object.entries(COMPILE_ERRORS).find(([, [, words]]) => words.test(said))?.[0],
  );
  expect(kinds.filter((kind) => kind === undefined).length).toBeLessThan(0.15 * kinds.length);
  expect(Object.keys(COMPILE_ERRORS).filter((kind) => !kinds.includes(kind))).toEqual(['other']);
});

test('every cause has a short name, and any key can be described', () => {
  for (const cause of Object.keys(allCauses())) expect(describeMistake(cause)).toMatch(/^[A-Z].{3,60}$/);
  expect(describeMistake('missing-line-end/at-end')).toBe(
    'A line of output that is not ended (at the end of the output)',
  );
  expect(describeMistake('compile-error/semicolon')).toBe('Does not compile: a missing semicolon');
  expect(describeMistake('crash/at-end', { crash: { name: 'Boom' } })).toBe('Boom (at the end of the output)');
  expect(describeMistake('constructor/to-string')).toBe('constructor (to string)');
});

test('a cause is the same mistake however it shows, but compiler errors differ by their kind', () => {
  expect(isSameMistake('missing-case/no-output', 'missing-case/stops-early')).toBe(true);
  expect(isSameMistake('compile-error/semicolon', 'compile-error/braces')).toBe(false);
});

test('a note on a cause that is grouped under another name is on that name', () => {
  expect(['range-stops-early', 'extra-print/at-end', 'constructor'].map(readMistake)).toEqual([
    'loop-stops-early',
    'stray-print/at-end',
    'constructor',
  ]);
});
