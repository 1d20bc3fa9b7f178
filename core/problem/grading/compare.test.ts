import fc from 'fast-check';
import { expect, it } from 'vitest';
import { hashOf } from '../../common/hash.js';
import { parseRules } from '../../course/imports/kattis/validator.js';
import { problemOf } from '../../testing/problems.js';
import { gradingHash } from '../hashes.js';
import type { Comparison } from '../problem.js';
import { passes } from './compare.js';

const agree = (comparison: Comparison, output: string, expected: string) =>
  passes(
    { name: '', public: true, input: { kind: 'stdin', text: '' }, expected },
    { ending: 'finished', output },
    { language: 'c', compare: comparison },
  );
const rules = (flags: string) => parseRules(flags.split(' ').filter(Boolean), '');

it.for<[string, string, string, boolean]>([
  ['', ' YES\v1\n\n', 'yes 1', true],
  ['', 'É', 'é', false],
  ['', 'a\u00a0b', 'a b', false],
  ['', '1.0', '1', false],
  ['', '1 2', '1 2 3', false],
  ['case_sensitive', 'Yes', 'yes', false],
  ['space_change_sensitive', 'a b', 'a b\n', false],
  ['space_change_sensitive float_tolerance 0', 'A\t1.0\n', 'a\t1\n', true],
  ['float_absolute_tolerance 0.5', '1.5 -.5E0', '1 0.', true],
  ['float_absolute_tolerance 0.5', '1001', '1000', false],
  ['float_relative_tolerance 0.01', '-1001', '-1000', true],
  ['float_relative_tolerance 0.01', '0.001', '0', false],
  ['float_tolerance 0.01', '0.001 1001', '0 1000', true],
  ['float_tolerance 1', '0x1', '1', false],
  ['float_tolerance 1', 'Infinity', '1e999', false],
  ['float_tolerance 1', '1', '1e999', false],
])("Kattis's default validator with %j, on %j for %j", ([flags, output, expected, verdict]) => {
  expect(agree(rules(flags), output, expected)).toBe(verdict);
});

it('accepts any spelling of a number that is within the tolerance, and no other', () => {
  const near = rules('float_absolute_tolerance 1e-3');
  fc.assert(
    fc.property(fc.double({ min: -1e6, max: 1e6, noNaN: true }), (value) => {
      expect(agree(near, value.toFixed(4), value.toExponential())).toBe(true);
      expect(agree(near, (value + 0.01).toFixed(4), value.toExponential())).toBe(false);
    }),
    { seed: 1 },
  );
});

it("CodeRunner's near equality ignores case, empty lines and the width of a gap, but not a tab, a gap or a line end", () => {
  expect(agree('near', '\nA   b \t\n\n\nc\n', 'a b\nc')).toBe(true);
  expect(agree('near', 'a\tb', 'a b')).toBe(false);
  expect(agree('near', 'a\t\tb', 'a\tb')).toBe(false);
  expect(agree('near', 'a b c', 'a b\nc')).toBe(false);
  expect(agree('near', ' a', 'a')).toBe(false);
});

it('hashes a problem that uses none of this by its language, settings, comparison and tests alone', () => {
  const problem = problemOf('c', 'stdin', [['1', '2']]);
  expect(gradingHash(problem)).toBe(hashOf('c', problem.settings, 'lines', [[{ kind: 'stdin', text: '1' }, '2']]));
});
