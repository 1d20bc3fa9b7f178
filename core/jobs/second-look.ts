import { type Execution, type Sandbox, SandboxError } from '../../sandboxes/sandbox.js';

function killedIn(execution: Execution): number[] {
  return execution.compiled ? execution.runs.flatMap(({ error }, test) => (error?.killed ? test : [])) : [];
}

/**
 * A process in a jail may be killed by the program, or by a host that is short of memory, and the two look alike. So
 * the tests are run again, and only a kill that comes back at the same test is put down to the program.
 */
export function withSecondLook(sandbox: Sandbox): Sandbox {
  return {
    ...sandbox,
    async execute(...request) {
      const first = await sandbox.execute(...request);
      const killed = killedIn(first);
      if (killed.length === 0) return first;
      const second = await sandbox.execute(...request);
      const wasSkipped = (test: number) => first.compiled && first.runs[test]?.ending === 'skipped';
      if (killedIn(second).every((test) => killed.includes(test) || wasSkipped(test))) return second;
      throw new SandboxError("The sandbox's processes keep being killed. The host may be short of memory.");
    },
  };
}
