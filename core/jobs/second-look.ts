import { type Execution, type Run, type Sandbox, SandboxError } from '../../sandboxes/sandbox.js';
import type { SuiteExecution, UnitResult } from '../../sandboxes/suite.js';

type Outcome = Execution | SuiteExecution;

function endingsOf(outcome: Outcome): readonly (Run | UnitResult)[] {
  if (!outcome.compiled) return [];
  return 'runs' in outcome ? outcome.runs : outcome.results;
}

const killedIn = (outcome: Outcome): number[] =>
  endingsOf(outcome).flatMap(({ error }, test) => (error?.killed ? test : []));

async function lookTwice<T extends Outcome>(run: () => Promise<T>): Promise<T> {
  const first = await run();
  const killed = killedIn(first);
  if (killed.length === 0) return first;
  const second = await run();
  const wasSkipped = (test: number) => endingsOf(first)[test]?.ending === 'skipped';
  if (killedIn(second).every((test) => killed.includes(test) || wasSkipped(test))) return second;
  throw new SandboxError("The sandbox's processes keep being killed. The host may be short of memory.");
}

/**
 * A process in a jail may be killed by the program, or by a host that is short of memory, and the two look alike. So
 * the tests are run again, and only a kill that comes back at the same test is put down to the program.
 */
export function withSecondLook(sandbox: Sandbox): Sandbox {
  const runSuite = sandbox.runSuite?.bind(sandbox);
  return {
    ...sandbox,
    execute: (...request) => lookTwice(() => sandbox.execute(...request)),
    ...(runSuite && { runSuite: (...request: Parameters<typeof runSuite>) => lookTwice(() => runSuite(...request)) }),
  };
}
