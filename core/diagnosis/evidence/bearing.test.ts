import { afterAll, beforeAll, expect, it } from 'vitest';
import { openSandbox } from '../../../sandboxes/index.js';
import type { Sandbox } from '../../../sandboxes/sandbox.js';
import { DEFAULT_SEARCH } from '../../common/search-options.js';
import { parse } from '../../program/syntax/program.js';
import { prepare } from '../diagnose.js';
import { strictProblemOf, unguarded } from '../search/testing/requests.js';
import type { Graded } from './clue.js';
import { gatherClues } from './sources.js';

let sandbox: Sandbox;
beforeAll(async () => {
  sandbox = await openSandbox('c');
});
afterAll(() => sandbox.close());

async function certainCauses(body: string): Promise<string[]> {
  const code = `#include <stdio.h>\nint main(void) {\nint n; scanf("%d", &n);\n${body}\nreturn 0; }\n`;
  const exercise = await unguarded(strictProblemOf('c', 'stdin', '', [['3', 'never']]));
  const { task, graded } = await prepare({
    ...exercise,
    sandbox,
    code,
    options: { ...DEFAULT_SEARCH, budgetSeconds: 100 },
  });
  const clues = await gatherClues(task, parse('c', code), graded as Graded);
  return clues.filter(({ certain }) => certain).map(({ cause }) => cause);
}

const UNREACHED = 'if (n > 9) { if (n = 10) puts("ten"); }';

it('puts a fault that the failing run does not meet after one that it does', async () => {
  const causes = await certainCauses(`${UNREACHED}\nif (n < 0);\n  puts("negative");`);
  expect(causes).toEqual(['stray-semicolon', 'assignment-as-test']);
});

it('tells a crash that has no mend, and not the mend of a latent fault', async () => {
  const causes = await certainCauses('if (n > 9) { if (n < 20); puts("a"); }\nn -= 3;\nprintf("%d", 6 / n);');
  expect(causes).toEqual(['division-by-zero']);
});
