/**
 * The clock of a search. It counts what has been done, at fixed prices, and not the time that it took, so one program
 * gets one hint on any machine and under any load. Its unit is a millisecond of one core of an ordinary server.
 */
import type { Run, Sandbox, Settings } from './sandbox.js';

/** What each kind of work costs in a language. They are near the CPU time that it was measured to take. */
export interface Prices {
  /** Compiling a program, and each character of it. */
  build: number;
  character: number;
  /** One real test, and starting a test framework. */
  test: number;
  suite: number;
  /** In screening: a batch, one run of one candidate, and each step that the run takes. */
  batch: number;
  run: number;
  step: number;
}

/** A run that is stopped before it has used up its steps was stopped by the backstop on CPU time. */
const BACKSTOP_MS = 50;
/** Filling the memory that a screened run may have. */
const FILLING_MS = 20;
/** The sanitizers need two builds, and three runs of each input. */
const CHECKS = { builds: 2, runs: 3 };

/** What a screened run has cost by reaching a limit other than that on its steps. */
export function wasteOf({ ending, steps = 0 }: Run, stepLimit: number): number {
  if (ending === 'memory') return FILLING_MS;
  return ending === 'time' && steps < stepLimit ? BACKSTOP_MS : 0;
}

export class Work {
  private counted = 0;
  private overdueAt = Number.POSITIVE_INFINITY;

  constructor(readonly prices: Prices) {}

  get spent(): number {
    return this.counted + Math.max(0, performance.now() - this.overdueAt);
  }

  /** Whether wall time has begun to count, so that another try might get further. */
  get isOverdue(): boolean {
    return performance.now() > this.overdueAt;
  }

  spend(ms: number): void {
    this.counted += ms;
  }

  /** Prices cannot foresee a library call that takes a second. So from this long after now, wall time counts too. */
  expectWithin(wallMs: number): void {
    this.counted = this.spent;
    this.overdueAt = performance.now() + wallMs;
  }

  /** For a wait that is no work, as for a language model. */
  async excusing<T>(waiting: Promise<T>): Promise<T> {
    const started = performance.now();
    return waiting.finally(() => {
      this.overdueAt += performance.now() - started;
    });
  }

  spendOnBuild(characters: number): void {
    this.spend(this.prices.build + this.prices.character * characters);
  }

  /**
   * Pays for each candidate's runs in turn, and gives those that were begun before the deadline. A runner stops by its
   * own clock, so on a fast machine it has done more, and that is dropped. `each` is what a candidate costs besides.
   */
  afford<Row extends readonly Run[] | null>(
    rows: Row[],
    stepLimits: readonly number[],
    deadline: number,
    each = 0,
  ): Row[] {
    const { run, step } = this.prices;
    function priceOf(one: Run, input: number): number {
      const [steps, limit] = [one.steps ?? 0, stepLimits[input] ?? 0];
      // A stray pointer can overwrite the count.
      return run + step * Math.min(steps, limit) + wasteOf(one, limit);
    }
    let paid = 0;
    for (const row of rows) {
      if (this.spent >= deadline) break;
      this.spend((row ?? []).reduce((total, one, input) => total + priceOf(one, input), each));
      paid++;
    }
    return rows.slice(0, paid);
  }
}

/** Work may go on until `work.spent` reaches the deadline. */
export interface Budget {
  work: Work;
  deadline: number;
}

/** The least and the most wall time that a runner is given for one request. What it does not reach is asked for again. */
const SLICE_MS = { least: 500, most: 20_000 };

export function sliceBefore(work: Work, deadline: number): number {
  return Math.ceil(Math.min(SLICE_MS.most, Math.max(SLICE_MS.least, deadline - work.spent)));
}

/**
 * Charges for grading and for the sanitizers. Screening counts for itself, warnings come with the sanitizers' builds,
 * and traces follow the search. A call costs the same whether or not its build was cached, since that depends on what
 * the sandbox did before the search began.
 */
export function counting(sandbox: Sandbox): Sandbox {
  const { work, runSuite, sanitize, inspect } = sandbox;
  const { test, suite } = work.prices;

  function spendOnRuns(runs: readonly { ending: string }[], { cpuMs }: Settings): void {
    for (const { ending } of runs) work.spend(ending === 'time' || ending === 'memory' ? cpuMs : test);
  }

  function checking<T>(check: (...request: Parameters<NonNullable<Sandbox['sanitize']>>) => Promise<T>): typeof check {
    return (source, inputs, settings) => {
      for (let build = 0; build < CHECKS.builds; build++) work.spendOnBuild(source.length);
      work.spend(CHECKS.runs * test * inputs.length);
      return check(source, inputs, settings);
    };
  }

  return {
    ...sandbox,
    async execute(source, inputs, settings, shown) {
      work.spendOnBuild(source.length);
      const execution = await sandbox.execute(source, inputs, settings, shown);
      if (execution.compiled) spendOnRuns(execution.runs, settings);
      return execution;
    },
    ...(runSuite && {
      async runSuite(source, tests, ids, settings) {
        work.spend(suite);
        const execution = await runSuite(source, tests, ids, settings);
        if (execution.compiled) spendOnRuns(execution.results, settings);
        return execution;
      },
    }),
    ...(sanitize && { sanitize: checking(sanitize) }),
    ...(inspect && { inspect: checking(inspect) }),
  };
}
