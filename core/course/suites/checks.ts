/** Keeps the lifted assertions that can stand in for their tests: those that the reference answers, and steadily. */

import type { Run, Sandbox, Settings } from '../../../sandboxes/sandbox.js';
import type { Check } from '../../problem/index.js';
import type { Lifted } from './reader.js';

/** Builds spent on finding the calls that do not compile. */
const MAX_BUILDS = 12;
/** A longer value is too dear to compare for each candidate, and too long to show. */
const MAX_VALUE_CHARS = 20_000;

type Ran = Map<Lifted, Run>;

/**
 * One call that does not compile stops them all, so a batch that fails is halved. Each is built with those already
 * kept, as in screening, since two test files may define one name differently.
 */
export async function runThoseThatBuild(
  sandbox: Sandbox,
  code: string,
  lifted: Lifted[],
  settings: Settings,
): Promise<Ran> {
  const ran: Ran = new Map();
  const batches = [lifted];
  for (let builds = 0; builds < MAX_BUILDS && batches[0]?.length; builds++) {
    const batch = batches.shift() as Lifted[];
    const together = lifted.filter((each) => ran.has(each) || batch.includes(each));
    const execution = await sandbox.execute(
      code,
      together.map(({ call }) => call),
      settings,
    );
    if (execution.compiled) for (const each of batch) ran.set(each, execution.runs[together.indexOf(each)] as Run);
    else if (batch.length > 1) batches.push(batch.slice(0, batch.length >> 1), batch.slice(batch.length >> 1));
  }
  return ran;
}

const isAnswer = (run: Run | undefined): run is Run =>
  run?.ending === 'finished' && run.output.length <= MAX_VALUE_CHARS;

/** For each test's assertions, its checks. */
export async function checksOf(
  sandbox: Sandbox,
  reference: string,
  tests: Lifted[][],
  settings: Settings,
): Promise<Check[][]> {
  const all = tests.flat();
  const first = await runThoseThatBuild(sandbox, reference, all, settings);
  // A value that holds a random number, the time or an address is another on the next run.
  const second = await runThoseThatBuild(
    sandbox,
    reference,
    all.filter((each) => isAnswer(first.get(each))),
    settings,
  );
  return tests.map((lifted) =>
    lifted.flatMap((each) => {
      const run = second.get(each);
      if (!isAnswer(run) || run.output !== first.get(each)?.output) return [];
      return { input: each.call, expected: run.output, ...(each.compare && { compare: each.compare }) };
    }),
  );
}
