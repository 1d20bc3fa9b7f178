import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { openSandbox } from '../../../../sandboxes/index.js';
import type { Sandbox } from '../../../../sandboxes/sandbox.js';
import { plainText } from '../../../common/reply.js';
import { DEFAULT_SEARCH } from '../../../common/search-options.js';
import { describeCause } from '../../../hints/causes/catalogue.js';
import { rung } from '../../../hints/ladder.js';
import { parse } from '../../../program/syntax/program.js';
import { prepare } from '../../diagnose.js';
import { Exploration } from '../../search/exploration.js';
import { nearerStep } from '../../search/nearer-steps.js';
import { type Exercise, exerciseOf, request, strictProblemOf } from '../../search/testing/requests.js';
import { Verifier } from '../../search/verifier.js';
import type { Graded } from '../clue.js';
import { whereItGoesWrong } from './index.js';

const REFERENCE = `#include <stdio.h>
struct box { int wide, high; };
int area(struct box b) {
  return b.wide * b.high;
}
int main(void) {
  struct box b;
  int rim, slack;
  scanf("%d %d", &b.wide, &b.high);
  rim = 2 * (b.wide + b.high);
  slack = b.wide - b.high;
  if (slack < 0) {
    slack = b.high - b.wide;
  }
  printf("%d %d\\n", area(b), rim);
  printf("%d\\n", slack);
  return 0;
}
`;
const TESTS: [string, string][] = [
  ['7 3\n', '21 20\n4\n'],
  ['2 9\n', '18 22\n7\n'],
  ['15 11\n', '165 52\n4\n'],
  ['4 20\n', '80 48\n16\n'],
];

describe('a C program', () => {
  let sandbox: Sandbox;
  let exercise: Exercise;
  beforeAll(async () => {
    [sandbox, exercise] = await Promise.all([
      openSandbox('c'),
      exerciseOf(strictProblemOf('c', 'stdin', REFERENCE, TESTS)),
    ]);
  });
  afterAll(() => sandbox.close());

  async function prepared(code: string) {
    const options = { ...DEFAULT_SEARCH, budgetSeconds: 100 };
    const { task, graded } = await prepare({ sandbox, ...exercise, code, options });
    return { task, program: parse('c', code), graded: graded as Graded };
  }

  it.each([
    ['2 * (b.wide + b.high)', '2 * b.wide', 15, 'What it prints is set on line 10.'],
    ['return b.wide * b.high', 'return b.wide', 15, 'What it prints is set on line 4.'],
    ['area(b), rim)', 'area(b), rim + 1)', 15, 'It comes from `rim + 1`.'],
    ['  if (slack < 0) {', '  printf("%d\\n", rim); if (slack < 0) {', 12, 'one that is not wanted'],
    ['  return 0;', '  puts("bye");', 17, 'when this line prints more'],
    ['printf("%d\\n", slack);', '', 15, 'the rest never comes'],
    ['b.high - b.wide', 'b.high', 13, 'Every one that gets to this line'],
  ])('with %j as %j is traced to line %i', async (right, wrong, line, words) => {
    const { task, program, graded } = await prepared(REFERENCE.replace(right, wrong));
    const [clue = null] = await whereItGoesWrong(task, program, graded);
    expect(clue?.place.line).toBe(line);
    expect(plainText(describeCause(clue, 'seen'))).toContain(words);
  });

  it('is told first which function is wrong when no test can be shown', async () => {
    const { task, program, graded } = await prepared(REFERENCE.replace('b.wide * b.high', '1 + b.wide * b.high'));
    const [clue] = await whereItGoesWrong(task, program, { ...graded, failure: null });
    expect(clue).toMatchObject({ cause: 'wrong-function', place: { line: 3, within: 'area' } });
  });

  it('is told where made-up inputs go wrong when no test can be shown', async () => {
    const { task, program, graded } = await prepared(REFERENCE.replace('%d\\n", slack', '%d\\n", slack + 1'));
    expect(await whereItGoesWrong(task, program, { ...graded, failure: null })).toMatchObject([
      { cause: 'usually-wrong-output', place: { line: 16 } },
    ]);
  });

  it('gets a step that makes the start of the output right, though no test turns', async () => {
    const code = REFERENCE.replace('b.wide * b.high', 'b.wide * b.wide').replace('printf("%d\\n", slack);', '');
    const { task, program, graded } = await prepared(code);
    const verifier = new Verifier(task, graded, program);
    verifier.root = new Exploration(task, program, graded);
    await verifier.root.begin();
    await verifier.root.propose();
    await verifier.root.widen(200, 10);
    const step = await nearerStep(verifier);
    expect(step).toMatchObject({ mask: '0000', nearer: true });
    expect(step?.code).toMatch(/return b\.(wide \* b\.high|high \* b\.wide);/);
  });
});

it('judges a step by the tests of the functions that are written', async () => {
  const reference = 'def half(n):\n    return n // 2\n\ndef loud(s):\n    return s.upper() + "!"\n';
  const tests: [string, string][] = [
    ['half(9)', '4'],
    ['half(30)', '15'],
    ['loud("hey")', "'HEY!'"],
  ];
  const exercise = await exerciseOf(strictProblemOf('python', 'call', reference, tests));
  const code = 'def half(n):\n    return n % 2\n\ndef loud(s):\n    pass\n';
  const diagnosis = await request(exercise, code);
  expect(diagnosis.repair).toMatchObject({ fix: null, step: { code: code.replace('%', '//'), mask: '110' } });
  expect(plainText(rung('code', exercise.problem, code, diagnosis))).toContain('tests 1 and 2 now pass');
});
