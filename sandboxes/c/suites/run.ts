/** Runs a course's unit tests on a C or C++ program, each test in a process of its own. */

import { openAllowance } from '../../allowance.js';
import type { Run, Sandbox, Settings, SourceFile } from '../../sandbox.js';
import type { SuiteExecution, UnitResult } from '../../suite.js';
import { type Compiler, meaningFlags, type Workshop, workshopFor } from '../compiler.js';
import { CODE_NAME } from '../includes.js';
import { type Job, openJobs, PROCESSES } from '../jobs.js';
import { LEAK_FLAGS, LEAK_MESSAGE, leakOf, SLOWDOWN } from '../leaks.js';
import { runOf, testLimits } from '../program.js';
import { programFiles } from '../tree.js';
import { type Arranged, arrange } from './arrange.js';
import { type Built, buildSuite, type Order } from './build.js';
import { nativeFramework, splitId, testId } from './frameworks.js';
import { ALL_TESTS, failureAmongAll, namesListed, newSecret, verdictOf } from './verdict.js';

/** Added to each test's limit, for the framework's own start. */
const START_MS = 50;
/** For listing, when only constructors and the tests' main run. */
const LISTING_MS = 2000;
/** For all of a file's tests in one process. If that is too little, their own verdicts stand. */
const TOGETHER_MS = 2000;
/** For tests that start threads. Each reserves 8 MiB of addresses, and the limit on memory in use stays as it is. */
const THREADED = { threads: 1024, addressMiB: 16_384 };

const startsThreads = ({ programs }: Arranged): boolean =>
  programs.some(({ text }) => /#\s*include\s*<(thread|future|pthread\.h|threads\.h)>|\bstd::j?thread\b/.test(text));

/** The secret is followed by a test's name, or by nothing to ask for the list of tests. */
function jobFor({ suite, files }: Order, at: number, content: Buffer, stdin: string, cpuMs: number): Job {
  return {
    file: { name: 'main', content },
    beside: [...suite.helpers, ...files.slice(1)].filter(({ name }) => !CODE_NAME.test(name)),
    command: ['./main'],
    env: /\bTEST_(PASS|ABORT)/.test(suite.programs[at]?.text ?? '') ? ['RUNG_TESTS_PASS_EARLY=1'] : [],
    stdin,
    limits: { ...testLimits(cpuMs), ...(startsThreads(suite) && { addressMiB: THREADED.addressMiB }) },
  };
}

/** A thread that cannot start ends the program with no word of why. */
function withThreadLimit(run: Run, { suite }: Order): Run {
  if (run.error?.message !== 'SIGABRT' || !startsThreads(suite)) return run;
  return { ...run, error: { message: `SIGABRT, as when a test starts more than about ${THREADED.threads} threads` } };
}

/** A second build, in which only what the program's own functions allocate can leak. */
function buildForLeaks(order: Order): Promise<Built> {
  const { programs, helpers } = order.suite;
  const foreign = ['/mnt/', ...[...programs, ...helpers].map(({ name }) => name)].join();
  return buildSuite({
    ...order,
    flags: [...meaningFlags(order.flags), ...LEAK_FLAGS, `-finstrument-functions-exclude-file-list=${foreign}`],
  });
}

async function runBuilt(
  order: Order,
  ids: readonly string[] | null,
  { cpuMs, leaks }: Settings,
): Promise<SuiteExecution> {
  const { workshop } = order;
  const allowance = openAllowance(workshop.jobs.tally, cpuMs);
  const built = await buildSuite(order);
  if (!built.compiled) return built;
  const leaky = leaks && (await buildForLeaks(order));

  async function runTest(at: number, executable: Buffer, name: string, secret: string): Promise<Run> {
    const job = (content: Buffer, ms: number) => jobFor(order, at, content, secret + name, ms + START_MS);
    const run = withThreadLimit(runOf(await workshop.jobs.run(job(executable, cpuMs))), order);
    const watched = leaky?.compiled && verdictOf(run, secret).ending === 'passed' && leaky.executables[at];
    const leak = watched && (await leakOf(workshop, job(watched, cpuMs * SLOWDOWN)));
    return leak ? { ...run, ending: 'crashed', error: { message: LEAK_MESSAGE, ...leak } } : run;
  }

  const results: UnitResult[] = [];
  for (const [at, executable] of built.executables.entries()) {
    const file = order.suite.programs[at]?.name ?? '';
    const list = async () =>
      namesListed(runOf(await workshop.jobs.run(jobFor(order, at, executable, newSecret(), LISTING_MS))));
    for (const name of ids?.map(splitId).flatMap((id) => (id.file === file ? id.name : [])) ?? (await list())) {
      const secret = newSecret();
      const run = await allowance.run(() => runTest(at, executable, name, secret));
      results.push({ id: testId(file, name), name, ...verdictOf(run, secret) });
    }
    // Outside Rung the tests share a process, and so the program's globals. A pass must hold there too.
    if (!results.every(({ ending }) => ending === 'passed' || ending === 'ignored')) continue;
    const together = jobFor(order, at, executable, newSecret() + ALL_TESTS, TOGETHER_MS);
    const failure = failureAmongAll(runOf(await workshop.jobs.run(together)));
    const failed = failure && results.find(({ id }) => id === testId(file, failure.name));
    if (failed) Object.assign(failed, failure);
  }
  return { compiled: true, results };
}

/** The suite with only the test files that these ids need. With no id, the first still shows whether the program fits. */
function narrowed(suite: Arranged, ids: readonly string[] | null): Arranged {
  if (!ids) return suite;
  const wanted = new Set(ids.map((id) => splitId(id).file));
  return {
    ...suite,
    programs: suite.programs.filter(({ name }, at) => wanted.has(name) || (ids.length === 0 && at === 0)),
  };
}

/** Each call has a jail of its own, in which everything is built before any of it runs. */
export function suiteRunner(
  compiler: Compiler,
  assets: string,
  objects: Workshop['objects'],
): NonNullable<Sandbox['runSuite']> {
  return async (source, given, ids, settings) => {
    const suite = arrange(given, nativeFramework(given.framework), settings.flags);
    // No file of the program's can take the place of one of the suite's.
    const isTaken = (name: string) =>
      [...given.tests, ...given.support].some((file) => file.name === name) || suite.framework.ownFile.test(name);
    const isOwn = ({ name }: SourceFile, at: number) => at === 0 || !isTaken(name);
    const jobs = openJobs(assets, PROCESSES + (startsThreads(suite) ? THREADED.threads : 0));
    try {
      const workshop = workshopFor(compiler, jobs, settings, objects);
      const files = programFiles(workshop, source, settings.prelude).filter(isOwn);
      return await runBuilt({ workshop, suite: narrowed(suite, ids), files, flags: settings.flags }, ids, settings);
    } finally {
      await jobs.close();
    }
  };
}
