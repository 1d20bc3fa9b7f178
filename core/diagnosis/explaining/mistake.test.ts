import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { LANGUAGES, type Language } from '../../../sandboxes/sandbox.js';
import { loadLanguage, parse } from '../../program/syntax/program.js';
import { describeStep } from '../search/describe.js';
import { allCauses, readCatalogue } from './catalogue.js';
import { revised } from './differences.js';
import { nameMistake } from './mistake.js';
import { STEPS, sides, UNNAMED } from './testing/steps.js';

beforeAll(() => Promise.all(LANGUAGES.map(loadLanguage)));

function stepOf(language: Language, [was, is]: [string, string]) {
  const before = parse(language, was);
  return revised(before, parse(language, is), describeStep(before, is).changes[0]?.line ?? 1);
}

describe('a step', () => {
  it.each(STEPS)('is named %s in %s', (cause, language, marked) => {
    expect(nameMistake(stepOf(language, sides(marked)), null)?.cause).toBe(cause);
  });

  it('is tested for every entry that has edits', () => {
    const untested = Object.keys(allCauses()).filter(
      (id) => allCauses()[id]?.edits && !STEPS.some(([cause]) => cause === id),
    );
    expect(untested).toEqual([]);
  });

  it.each(UNNAMED)('gets no name that its shape does not show, in %s', (language, marked) => {
    expect(nameMistake(stepOf(language, sides(marked)), null)).toBeNull();
  });

  it('keeps the cause that it was made for, unless an entry lies behind that cause', () => {
    const step = stepOf('python', sides('for i in range(len(xs)«→ - 1»):\n  print(xs[i + 1])'));
    expect(nameMistake(step, 'bad-index')?.cause).toBe('loop-runs-on');
    expect(nameMistake(step, 'unknown-name')).toBeNull();
  });

  it('fills no blank with text that only it has, whatever it changes', () => {
    const replacements = ['fresh', '777', '"novel"', 'fresh(777)', '777 + fresh', '', '<=', '&&'];
    const edits = fc.tuple(fc.constantFrom(...STEPS), fc.nat(), fc.constantFrom(...replacements));
    const property = fc.property(edits, ([[, language, marked], at, text]) => {
      const [was] = sides(marked);
      const { tokens } = parse(language, was);
      const { start, end } = tokens.at(-1 - (at % Math.min(tokens.length, 25))) ?? { start: 0, end: 0 };
      const mistake = nameMistake(stepOf(language, [was, was.slice(0, start) + text + was.slice(end)]), null);
      expect(JSON.stringify(mistake?.blanks ?? {})).not.toMatch(/fresh|777|novel/);
    });
    fc.assert(property, { seed: 17, numRuns: 200 });
  });
});

describe("a teacher's file", () => {
  function read(files: Record<string, string>) {
    const folder = mkdtempSync(join(tmpdir(), 'rung-causes-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    return readCatalogue(folder);
  }

  const CARET = `caret-for-power:
  name: A caret for a power
  question: What is \`{code}\` for small values?
  idea: In Python a caret combines the bits of \`{base}\` and \`{power}\`.
  edits:
    - { before: $base ^ $power, after: $base ** $power }
`;

  it('names a new mistake with no code', () => {
    const step = stepOf('python', sides('area = 3 * ((r + 1) «^→**» 2)'));
    expect(nameMistake(step, null, read({ 'course.yaml': CARET }))).toMatchObject({
      cause: 'caret-for-power',
      blanks: { base: 'r + 1', power: '2', code: '(r + 1) ^ 2', line: '1' },
    });
  });

  it.each([
    ['a misspelt field', CARET.replace('question', 'qestion'), /course\.yaml.*qestion/s],
    ['an unknown kind of hole', CARET.replace('$base ^', '$base:nmber ^'), /nmber is none of/],
    ['an open backtick', CARET.replace('`{power}`', '`{power}'), /backtick is not closed/],
    ['text that is no YAML', 'a: [', /course\.yaml: /],
    ['a blank that the new text would fill', CARET.replace('{power}', '{to}').replace('** $power', '** $to'), /\{to\}/],
  ])('is refused for %s', (_, text, message) => {
    expect(() => read({ 'course.yaml': text })).toThrow(message);
  });

  it('may not reuse the id of another file', () => {
    expect(() => read({ 'a.yaml': CARET, 'b.yaml': CARET })).toThrow('b.yaml: another file has an entry');
  });
});
