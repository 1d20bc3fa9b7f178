import { expect, it } from 'vitest';
import { applySplices } from '../../../../sandboxes/splice.js';
import { compose, type Edit } from '../../../program/edits/edit.js';
import { NewVariables } from '../../../program/edits/new-variables.js';
import { parse } from '../../../program/syntax/program.js';
import { problemOf } from '../../../testing/problems.js';
import { unguarded } from '../../search/testing/requests.js';
import { Ingredients } from '../ingredients.js';
import { proposePeerEdits } from './index.js';

const REFERENCE = 'def f(xs):\n    return sum(x for x in xs if x > 0)\n';
const PEER = `def f(zorro_list):
    # written by Zorro
    zorro_sum = 0
    for zorro_item in zorro_list:
        if zorro_item > 0:  # Zorro's check
            zorro_sum += zorro_item
    return zorro_sum
`;
const RIGHT = `def f(marks):
    total = 0  # so far
    for mark in marks:
        if mark > 0:
            total += mark
    return total
`;

/** The student's program after each edit alone, and after all the edits of each family. */
async function proposals(code: string): Promise<{ alone: string[]; together: string[] }> {
  const exercise = await unguarded(problemOf('python', 'call', [['f([1])', '1']], { reference: REFERENCE }), [PEER]);
  const program = parse('python', code);
  const families: Edit[][] = [];
  proposePeerEdits(
    {
      ...exercise,
      task: { work: { spend() {} } },
      program,
      routines: program.routines,
      round: 0,
      newVariables: new NewVariables(program, ''),
      ingredients: new Ingredients(),
    },
    { edit: () => expect.unreachable(), family: (edits) => families.push(edits) },
  );
  const apply = (edits: Edit[]) => applySplices(code, compose(edits) ?? []);
  return { alone: families.flat().map((edit) => apply([edit])), together: families.map(apply) };
}

it.each([
  ['an operator', RIGHT.replace('> 0', '< 0')],
  ['a constant', RIGHT.replace('= 0', '= 1')],
  ['a variable', RIGHT.replace('return total', 'return mark')],
])("mends %s, and keeps the student's names and comments", async (_, code) => {
  expect((await proposals(code)).alone).toContain(RIGHT);
});

it('offers two differences as separate edits of one family', async () => {
  const { alone, together } = await proposals(RIGHT.replace('> 0', '< 0').replace('= 0', '= 1'));
  expect(alone).toEqual(expect.arrayContaining([RIGHT.replace('> 0', '< 0'), RIGHT.replace('= 0', '= 1')]));
  expect(together).toContain(RIGHT);
});

it.each([
  ['a condition', RIGHT.replace('if mark > 0:\n            ', '')],
  ['a variable', 'def f(marks):\n    for mark in marks:\n        pass\n    return 0\n'],
])("brings in %s without the peer's names or comments", async (_, code) => {
  const { alone, together } = await proposals(code);
  expect(together.join()).toContain('if mark > 0:');
  expect([...alone, ...together].join()).not.toMatch(/zorro|written/i);
});
