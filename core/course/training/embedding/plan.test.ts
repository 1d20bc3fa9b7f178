import { beforeAll, expect, test } from 'vitest';
import { loadLanguage } from '../../../program/syntax/program.js';
import { problemOf } from '../../../testing/problems.js';
import { corporaOf } from './corpus.js';
import { recipeFor, trainedEdits } from './plan.js';

beforeAll(() => loadLanguage('python'));

const attemptsOf = (student: string, ...codes: string[]) =>
  codes.map((code, order) => ({ student, code, order, mask: '0' }));
const editsOf = (history) => corporaOf([{ problem: problemOf('python', 'call', []), history }])[0]?.edits ?? [];
const classOf = (size: number) =>
  editsOf(Array.from({ length: size }, (_, n) => attemptsOf(`s${n}`, 'x = 1', 'x = 2', `x = ${n} + 3`)).flat());

test('a new name, comment or layout is no edit', () => {
  const edits = editsOf(attemptsOf('ann', 'x = 1', 'y=1  # one', 'y = 2'));
  expect(edits.map(({ before, after }) => [before.code, after.code])).toEqual([['y=1  # one', 'y = 2']]);
});

test('whole students are held out, and only from a large class', () => {
  const all = classOf(200);
  const trained = trainedEdits(all, 1);
  const students = new Set(trained.map(({ student }) => student));
  expect(students.size).toBeLessThan(195);
  expect(all.filter(({ student }) => students.has(student))).toEqual(trained);
  expect(trainedEdits(classOf(30), 1)).toHaveLength(60);
});

test('a pretrained backbone gets the published recipe', () => {
  expect(
    recipeFor(classOf(8), { backbone: 'some/t5', width: 8, seed: 1, weights: { regularisation: 0 } }),
  ).toMatchObject({
    steps: 100,
    batch: 8,
    rate: 1e-4,
    weights: { contrastive: 0.5, reconstruction: 2, regularisation: 0 },
  });
});
