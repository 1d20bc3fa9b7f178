import { expect, it } from 'vitest';
import { openSandbox } from '../../../sandboxes/index.js';
import { DEFAULT_SEARCH } from '../../common/search-options.js';
import { parse } from '../../program/syntax/program.js';
import { prepare } from '../diagnose.js';
import { Screener } from './screener.js';
import { strictProblemOf, unguarded } from './testing/requests.js';

it('screens on when a borrowed variable has a type that the program does not know', async () => {
  const code = '#include <stdio.h>\nint main(void) {\n  puts("hi");\n  return 0;\n}\n';
  const exercise = await unguarded(strictProblemOf('c', 'stdin', code, [['', 'hi\n']]));
  const sandbox = await openSandbox('c');
  try {
    const { task } = await prepare({ sandbox, ...exercise, code, options: { ...DEFAULT_SEARCH, budgetSeconds: 100 } });
    const screener = new Screener(task, parse('c', code));
    screener.newVariables.name('collection', 'Boxes $[10]', new Set());
    screener.declareNewVariables();
    expect(await screener.screen([[]], [0])).toMatchObject([[{ output: 'hi\n' }]]);
  } finally {
    await sandbox.close();
  }
});
