import { openAllowance, skippedRun } from '../allowance.js';
import { RunnerDied, runOfDeath } from '../runner.js';
import type { Execution, Input, Run, Settings } from '../sandbox.js';
import type { ProbedRun } from '../tracing.js';
import { type Invocation, invocationOf } from './calls.js';
import { diagnosticsOf } from './diagnostics.js';
import { type Layout, layOut, sourceLine } from './layout.js';
import { type CompilerError, type Graded, run } from './protocol.js';
import type { Session, Sessions } from './session.js';

/** The program in one JVM, with the calls compiled so far. */
interface Built {
  session: Session;
  handle: number;
  confined: boolean;
  calls: Set<string>;
}

export const ENDED_JVM = 'the program ended the Java virtual machine';
const COMPILER_STUCK: CompilerError = { source: -1, offset: -1, message: 'the program takes too long to compile' };

function runOf(layout: Layout, { stdin }: Invocation, { ending, value, printed, message, lines }: Graded): Run {
  const result: Run = { ending, output: stdin === null ? value : printed };
  if (stdin === null && printed) result.printed = printed;
  if (ending === 'crashed') {
    const line = [...lines].map((frame) => sourceLine(layout, frame)).find((own) => own !== undefined);
    result.error = line === undefined ? { message } : { message, line };
  }
  return result;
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
  const { prelude, flags, cpuMs } = settings;
  const layout = layOut(source, prelude);
  let built: Built | undefined;

  async function build(invocation?: Invocation): Promise<Built | CompilerError[]> {
    const session = await sessions.get(settings, (one) => !one.tainted && !(one.used && built?.confined === false));
    const known = built?.session === session ? built : undefined;
    const calls = invocation ? [invocation.call] : [];
    if (known && calls.every(({ name }) => known.calls.has(name))) return known;
    try {
      const sources = [layout.text, ...calls.map((call) => call.source)];
      const { runnable, errors, handle, confined } = await session.compile(
        { mode: 'EXACT', flags, sources },
        known?.handle,
      );
      if (!runnable) return errors;
      built = known ?? { session, handle, confined, calls: new Set() };
      for (const { name } of calls) built.calls.add(name);
      // An unconfined program could search the heap for the inputs of earlier runs.
      return !confined && session.used ? build(invocation) : built;
    } catch (error) {
      if (!(error instanceof RunnerDied)) throw error;
      if (error.limit) return [COMPILER_STUCK];
      // An earlier program may have left this JVM dying. The death of a new one is no program's doing.
      if (session.used) return build(invocation);
      throw error;
    }
  }

  async function grade({ session, handle, confined }: Built, invocation: Invocation): Promise<Run> {
    session.used = true;
    session.tainted ||= !confined;
    try {
      const graded = await session.send(run(handle, invocation, cpuMs));
      onLog?.(graded.log);
      // What an unconfined program has started must not run on after its test.
      if (!graded.clean || !confined) await session.close();
      return runOf(layout, invocation, graded);
    } catch (error) {
      if (!(error instanceof RunnerDied)) throw error;
      return runOfDeath(error, ENDED_JVM);
    }
  }

  try {
    const runs: Run[] = [];
    const allowance = openAllowance(sessions.tally, cpuMs);
    const invocations = inputs.map((input) => invocationOf(layout, input));
    for (const invocation of invocations.length > 0 ? invocations : [undefined]) {
      if (allowance.isSpent) break;
      const program = await build(invocation);
      if (Array.isArray(program))
        return { compiled: false, diagnostics: diagnosticsOf(layout, program, inputs[0]?.kind, runs.length >= shown) };
      if (invocation) runs.push(await allowance.run(() => grade(program, invocation)));
    }
    return { compiled: true, runs: inputs.map((_, index) => runs[index] ?? skippedRun()) };
  } finally {
    built?.session.release(built.handle);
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
