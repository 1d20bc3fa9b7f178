import { openAllowance, skippedRun } from '../allowance.js';
import { RunnerDied, runOfDeath } from '../runner.js';
import type { Execution, Input, Run, Settings } from '../sandbox.js';
import type { ProbedRun } from '../tracing.js';
import { type Built, createBuilder, ENDED_JVM, expose, unlessStuck } from './build.js';
import { type Invocation, invocationsOf } from './calls.js';
import { diagnosticsOf, errorOf, misfitOf } from './diagnostics.js';
import { type Layout, layOut } from './layout.js';
import { addCalls, type CompilerError, run } from './protocol.js';
import type { Sessions } from './sessions.js';

/**
 * A program with a name is a class that may be half written, so a call of what it lacks fails alone, as long as
 * another call compiles.
 */
export const mayBePartial = ({ name }: Settings): boolean => name !== undefined;

async function grade(built: Built, layout: Layout, invocation: Invocation, cpuMs: number): Promise<ProbedRun> {
  try {
    const { clean, ending, output, printed, log, fault } = await built.session.send(
      run(built.handle, invocation, cpuMs),
    );
    // What an unconfined program has started must not run on after its test.
    if (!clean || !built.sharesJvm) await built.session.close();
    const error = ending === 'crashed' && errorOf(layout, fault);
    return { run: { ending, output, ...(printed && { printed }), ...(error && { error }) }, log };
  } catch (error) {
    if (!(error instanceof RunnerDied)) throw error;
    return { run: runOfDeath(error, ENDED_JVM), log: '' };
  }
}

/** Tests go to the JVM one at a time, each after the last one's result is safely here. */
export async function execute(
  sessions: Sessions,
  source: string,
  inputs: readonly Input[],
  settings: Settings,
  shown = inputs.length,
  onLog?: (log: string) => void,
): Promise<Execution> {
  const layout = layOut(source, settings);
  const builder = createBuilder(sessions, layout, settings);
  const invocations = invocationsOf(layout.callee, inputs);
  const linked = new WeakMap<Built, Map<string, CompilerError | undefined>>();

  /** Why the call does not compile, if it does not. A confined program cannot see later calls, so they come too. */
  async function link(built: Built, at: number): Promise<CompilerError | undefined> {
    const own = invocations[at]?.call.source ?? '';
    if (!linked.get(built)?.has(own)) {
      expose(built);
      const sources = [
        ...new Set(invocations.slice(at, built.confined ? undefined : at + 1).map((i) => i.call.source)),
      ];
      const errors = await built.session.send(addCalls(built.handle, layout, settings, sources)).catch(unlessStuck);
      const errorAt = (index: number) => errors.find(({ source }) => source < 0 || source === index + 1);
      linked.set(built, new Map(sources.map((text, index) => [text, errorAt(index)])));
    }
    return linked.get(built)?.get(own);
  }

  try {
    const runs: Run[] = [];
    const misfits: string[] = [];
    const allowance = openAllowance(sessions.tally, settings.cpuMs);
    do {
      const built = await builder.build();
      if (Array.isArray(built)) return { compiled: false, diagnostics: diagnosticsOf(layout, built) };
      const invocation = invocations[runs.length];
      if (!invocation) break;
      const error = await link(built, runs.length);
      if (error) {
        const message = misfitOf(layout, error.message, invocation.input.kind, runs.length >= shown);
        if (misfits.push(message) === inputs.length || !mayBePartial(settings))
          return { compiled: false, diagnostics: [{ message: misfits[0] ?? message, line: null, column: null }] };
        runs.push({ ending: 'crashed', output: '', error: { message } });
        continue;
      }
      runs.push(
        await allowance.run(async () => {
          const graded = await grade(built, layout, invocation, settings.cpuMs);
          onLog?.(graded.log);
          return graded.run;
        }),
      );
    } while (runs.length < inputs.length && !allowance.isSpent);
    return { compiled: true, runs: inputs.map((_, index) => runs[index] ?? skippedRun()) };
  } finally {
    builder.release();
  }
}

export async function trace(
  sessions: Sessions,
  source: string,
  input: Input,
  settings: Settings,
): Promise<ProbedRun | null> {
  let log = '';
  const execution = await execute(sessions, source, [input], settings, 1, (written) => {
    log = written;
  });
  const [traced] = execution.compiled ? execution.runs : [];
  return traced ? { run: traced, log } : null;
}
