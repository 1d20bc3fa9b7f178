import { beforeAll, expect, test } from 'vitest';
import type { Attempt } from '../../../problem/problem.js';
import { EDGE } from '../../../program/symbols/transcript.js';
import { loadLanguage } from '../../../program/syntax/program.js';
import { problemOf } from '../../../testing/problems.js';
import { corpusOf } from './corpus.js';
import { type Plan, planNetworks } from './plan.js';

beforeAll(() => loadLanguage('python'));

const OPTIONS = { perProblem: false, units: 8, seed: 1 };
const problem = (id: string) => ({ ...problemOf('python', 'call', []), id });
const attempt = (student: string | null, code: string, mask = '1'): Attempt => ({ student, code, mask, order: null });
const program = (n: number, body = `x + ${n}`) => `def f(x):\n    return ${body}`;
const classOf = (size: number) => Array.from({ length: size }, (_, n) => attempt(`s${n}`, program(100 + n)));
const planFor = (history: Attempt[]) => planNetworks([corpusOf(problem('a'), history)], OPTIONS)[0] as Plan;

test('only distinct correct programs of ordinary length are learned from', () => {
  const others = [
    attempt('copier', 'def f(y):  # mine\n  return y+100'),
    attempt('wrong', program(7), '0'),
    attempt('long', program(0, Array(80).fill('x').join(' + '))),
  ];
  expect(corpusOf(problem('a'), [...classOf(20), ...others]).programs).toHaveLength(20);
});

test("a word that is one student's own is not in the vocabulary", () => {
  const { vocabulary } = planFor([...classOf(9), attempt('own', program(0, 'x.signature + 1'))]).record;
  expect(vocabulary).toContain('return');
  expect(vocabulary).not.toContain('signature');
});

test('whole students are held out, and only from a large class', () => {
  // A student's two programs differ in the operator alone.
  const second = classOf(100).map((each) => ({ ...each, code: each.code.replace('+', '-') }));
  const { job, record } = planFor([...classOf(100), ...second]);
  const digits = (side: typeof job.programs) =>
    new Set(
      side.map(({ symbols }) => symbols.filter((symbol) => record.vocabulary[symbol]?.startsWith('digit')).join()),
    );
  expect(job.heldOut.length).toBeGreaterThan(0);
  expect([...digits(job.heldOut)].filter((student) => digits(job.programs).has(student))).toEqual([]);
  expect(planFor(classOf(20)).job.heldOut).toEqual([]);
});

test("the SVM learns from students' own corrections, and from corrupted programs only where those are lacking", () => {
  const slips = (n: number) => [`x - ${n}`, `${n}`, `-x + ${n}`].map((body) => program(n, body));
  const wrong = classOf(12).flatMap(({ student }, n) => slips(100 + n).map((code) => attempt(student, code, '0')));
  expect(planFor([...classOf(12), ...wrong]).record.corrections).toEqual({ real: 12 * 4, corrupted: 0 });

  const { job, record } = planFor(classOf(12));
  expect(record.corrections.real).toBe(0);
  const labels = job.mistakes.flatMap(({ corrections }) => corrections.map(({ operation }) => operation));
  expect(new Set(labels)).toEqual(new Set([0, 1, 2]));
});

test('a language shares one network unless each problem is to have its own', () => {
  const corpora = ['a', 'B_1'].map((id) => corpusOf(problem(id), classOf(6)));
  const served = (perProblem: boolean) =>
    planNetworks(corpora, { ...OPTIONS, perProblem }).map(({ record }) => record.serves);
  expect(served(false)).toEqual([['a', 'b-1']]);
  expect(served(true)).toEqual([['a'], ['b-1']]);
});

test('a huge history is sampled, so that training takes no longer', () => {
  const corpus = corpusOf(problem('a'), classOf(6));
  const work = (size: number) => {
    const programs = Array.from({ length: size }, (_, n) => ({
      author: `s${n}`,
      symbols: [...Array(1000).fill(`w${n % 9}`), EDGE],
    }));
    const { job } = planNetworks([{ ...corpus, programs }], OPTIONS)[0] as Plan;
    return job.recipe.epochs * job.programs.length;
  };
  expect(work(1500)).toBeLessThan(1.2 * work(300));
});
