/** Runs a course's unit tests on a C or C++ program, each test in a process of its own. */

import { openAllowance } from '../../allowance.js';
import type { Run, Settings, SourceFile } from '../../sandbox.js';
import type { Suite, SuiteExecution, UnitResult } from '../../suite.js';
import type { Compiler } from '../compiler.js';
import { openJobs } from '../jobs.js';
import { runOf, testLimits } from '../program.js';
import { arrange, CODE_NAME } from './arrange.js';
import { buildSuite, type Order, programFiles } from './build.js';
import { nativeFramework, splitId, testId } from './frameworks.js';
import { namesListed, newSecret, verdictOf } from './verdict.js';

/** Added to each test's limit, for the framework's own start. */
const START_MS = 50;
/** For listing, when only constructors and the tests' main run. */
const LISTING_MS = 2000;

/** An empty name asks for the list of tests. */
async function runProgram(order: Order, file: SourceFile, content: Buffer, name: string, secret: string): Promise<Run> {
  const { jobs, suite, settings } = order;
  const outcome = await jobs.run({
    file: { name: 'main', content },
    beside: [...suite.helpers, ...programFiles(order).slice(1)].filter((each) => !CODE_NAME.test(each.name)),
    command: ['./main'],
    env: /\bTEST_(PASS|ABORT)/.test(file.text) ? ['RUNG_TESTS_PASS_EARLY=1'] : [],
    stdin: secret + name,
    limits: testLimits(name ? settings.cpuMs + START_MS : LISTING_MS),
  });
  return runOf(outcome);
}

async function runBuilt(order: Order, ids: readonly string[] | null): Promise<SuiteExecution> {
  const allowance = openAllowance(order.jobs.tally, order.settings.cpuMs);
  const built = await buildSuite(order);
  if (!built.compiled) return built;
  const results: UnitResult[] = [];
  for (const [at, file] of order.suite.programs.entries()) {
    const start = (name: string, secret: string) =>
      runProgram(order, file, built.executables[at] as Buffer, name, secret);
    const wanted = ids?.map(splitId).flatMap((id) => (id.file === file.name ? id.name : []));
    for (const name of wanted ?? namesListed(await start('', newSecret()))) {
      const secret = newSecret();
      const run = await allowance.run(() => start(name, secret));
      results.push({ id: testId(file.name, name), name, ...verdictOf(run, secret) });
    }
  }
  return { compiled: true, results };
}

/** Each call has a jail of its own, in which everything is built before any of it runs. */
export function suiteRunner(compiler: Compiler, assets: string) {
  return async (source: string, given: Suite, ids: readonly string[] | null, settings: Settings) => {
    const arranged = arrange(given, nativeFramework(given.framework), settings.flags);
    const files = ids && new Set(ids.map((id) => splitId(id).file));
    // With no test to run, the first file still shows whether the program fits.
    const wanted = arranged.programs.filter(
      ({ name }, at) => !files || files.has(name) || (files.size === 0 && at === 0),
    );
    const jobs = openJobs(assets);
    try {
      return await runBuilt({ compiler, jobs, suite: { ...arranged, programs: wanted }, source, settings }, ids);
    } finally {
      await jobs.close();
    }
  };
}
