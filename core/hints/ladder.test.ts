import { beforeAll, describe, expect, it } from 'vitest';
import { LANGUAGES, type Language } from '../../sandboxes/sandbox.js';
import { LEVELS } from '../common/level.js';
import { plainText, type Reply } from '../common/reply.js';
import { type Diagnosis, undiagnosed } from '../diagnosis/diagnosis.js';
import { allCauses } from '../diagnosis/explaining/catalogue.js';
import { revised } from '../diagnosis/explaining/differences.js';
import { withoutExample } from '../diagnosis/explaining/explanation.js';
import { nameMistake } from '../diagnosis/explaining/mistake.js';
import { STEPS, sides } from '../diagnosis/explaining/testing/steps.js';
import { describeStep } from '../diagnosis/search/describe.js';
import { type Exercise, exerciseOf, request, strictProblemOf } from '../diagnosis/search/testing/requests.js';
import { loadLanguage, parse } from '../program/syntax/program.js';
import { problemOf } from '../testing/problems.js';
import { whatItWas } from './gone.js';
import { rung, rungsAtOnce } from './ladder.js';

const REMEDY = /(^|[.?:] )(Replace|Change|Add|Remove|Move|Use|Put|Make|Write|Swap|Delete) |\binstead\b/m;

const codeIn = (reply: Reply): string[] =>
  reply.flatMap((block) =>
    block.kind === 'code' ? block.text : block.parts.flatMap((part) => (typeof part === 'string' ? [] : part.code)),
  );

beforeAll(() => Promise.all(LANGUAGES.map(loadLanguage)));

describe('the catalogue', () => {
  it('asks a question at `location`, and gives no remedy there', () => {
    for (const [id, { seen = '', question }] of Object.entries(allCauses())) {
      expect(question, id).toMatch(/\?$/);
      expect(`${seen}\n${question}`, id).not.toMatch(REMEDY);
    }
  });

  it('says that a mistake lies behind only entries that it has', () => {
    const unknown = Object.values(allCauses()).flatMap(({ behind = [] }) => behind.filter((id) => !allCauses()[id]));
    expect(unknown).toEqual([]);
  });

  function ladderOfStep(language: Language, marked: string) {
    const [code, mended] = sides(marked);
    const before = parse(language, code);
    const step = { ...describeStep(before, mended), code: mended, mask: '1', tooLarge: false };
    const line = step.changes[0]?.line ?? 1;
    const mistake = nameMistake(revised(before, parse(language, mended), line), null);
    const diagnosis: Diagnosis = {
      ...undiagnosed({ mask: '0', failure: null } as Diagnosis['grade'], 0),
      finding: { place: { line, within: null }, cause: null, evidence: { kind: 'step' } },
      repair: { fix: mended, step, stepsLeft: 1, lines: [line], proposer: 'mutation', rule: null },
      confidence: 'code',
      ...(mistake && { explanation: { mistake } }),
    };
    const problem = problemOf(language, 'stdin', [['', '']], { reference: mended });
    const [tests = [], location = [], operation = []] = LEVELS.map((level) => rung(level, problem, code, diagnosis));
    return { code, mended, tests, location, operation };
  }

  it.each(STEPS)('tells no more of %s in %s than each rung may', (_, language, marked) => {
    const { code, mended, tests, location, operation } = ladderOfStep(language, marked);
    expect(plainText(tests)).not.toMatch(/\blines? \d/i);
    expect(plainText(location)).toMatch(/\?$/);
    expect(plainText(location)).not.toMatch(REMEDY);
    // One paragraph says why, and one the kind of change.
    expect(operation).toHaveLength(2);
    expect(plainText(operation)).not.toMatch(/piece of arithmetic|group of statements/);
    for (const quoted of codeIn(operation)) expect(code).toContain(quoted);
    const numbers = (text: string): string[] => text.replace(/\blines? \d+( and \d+)?/gi, '').match(/\d+/g) ?? [];
    const fresh = numbers(mended).filter((number) => !numbers(code).includes(number));
    expect(numbers(plainText(operation)).filter((number) => fresh.includes(number))).toEqual([]);
  });
});

describe('the ladder of a real diagnosis', () => {
  const reference = `def passed(marks):
    count = 0
    for i in range(len(marks)):
        if marks[i] >= 50:
            count += 1
    return count
`;
  const tests: [string, string][] = [
    ['passed([20, 70])', '1'],
    ['passed([86421, 50, 13579])', '3'],
    ['passed([49, 97531])', '1'],
    ['passed([])', '0'],
  ];
  const BUGS = {
    boundary: reference.replace('>=', '>'),
    short: reference.replace('len(marks)', 'len(marks) - 1'),
    start: reference.replace('count = 0', 'count = 1'),
  };
  type Bug = keyof typeof BUGS;
  let exercise: Exercise;
  const diagnoses = {} as Record<Bug | 'right', Diagnosis>;
  beforeAll(async () => {
    exercise = await exerciseOf(strictProblemOf('python', 'call', reference, tests));
    for (const [bug, code] of Object.entries({ ...BUGS, right: reference }))
      diagnoses[bug as Bug] = await request(exercise, code);
  });
  const told = (bug: Bug, diagnosis = diagnoses[bug]): string[] =>
    LEVELS.map((level) => plainText(rung(level, exercise.problem, BUGS[bug], diagnosis)));

  it('says why at `operation`, without the values that `location` gave', () => {
    expect(told('boundary')[1]).toContain('`marks[i]` is 50');
    expect(told('boundary')[2]).not.toContain('Follow the failing input');
    expect(told('boundary')[2]).toContain('`marks[i] > 50` is false when its two sides are equal');
    expect(told('short')[2]).toMatch(/returns `0` from line 6.*A range leaves out its end.*comes out right\.$/s);
    expect(told('start')[2]).toContain('`count` starts at `1`');
  });

  it.each(Object.keys(BUGS) as Bug[])('tells no more of the %s bug than each rung may', (bug) => {
    const [tests = '', location = '', operation = '', code = ''] = told(bug);
    expect(tests).not.toMatch(/\blines? \d/i);
    expect(location).toMatch(/line \d.*\?$/s);
    expect(location).not.toMatch(REMEDY);
    expect(tests + location + operation).not.toMatch(/>=|range\(len\(marks\)\)|count = 0/);
    expect(tests + location + operation + code).not.toMatch(/86421|13579|97531/);
  });

  it('still says why without the values of a made-up input', () => {
    const [, , operation] = told('boundary', withoutExample(diagnoses.boundary));
    expect(operation).toMatch(/^`marks\[i\] > 50` is false when/);
  });

  it('leaves out a long input when every rung is shown at once, and keeps the idea and the step', () => {
    const long = (word: string): string => `${word} `.repeat(99);
    const run = { ending: 'finished', output: long('got') } as const;
    const example = { input: { kind: 'call', text: long('call') } as const, expected: long('wanted'), run };
    const reply = plainText(rungsAtOnce(LEVELS, exercise.problem, BUGS.short, { ...diagnoses.short, example }));
    expect(reply).not.toMatch(/wanted|Follow the failing input/);
    expect(reply).toMatch(/passes \d of 4 tests.*A range leaves out its end.*\+ +for i in/s);
  });

  it('says what the bug was only once it has gone', () => {
    const { boundary, short, start, right } = diagnoses;
    expect(plainText(whatItWas(boundary, right))).toBe(
      'That bug is gone. What it was: a comparison that leaves out equal values.',
    );
    for (const later of [boundary, short, start]) expect(whatItWas(boundary, later)).toEqual([]);
  });
});
