import { openAllowance } from '../allowance.js';
import type { Execution, Input, Run, Settings } from '../sandbox.js';
import { cached, KEPT_BUILDS } from './build.js';
import { scriptsOf } from './calls.js';
import type { Build, Workshop } from './compiler.js';
import { diagnose, diagnoseHidden } from './diagnostics.js';
import { LEAK_MESSAGE, leakFinder } from './leaks.js';
import { answerOf, buildProgram, hasSeed, testJob, testLimits } from './program.js';

const TOO_COSTLY = 'The compiler ran out of time or memory on this program.';
/** Stands in for calls that may not be quoted. */
const EMPTY: Input = { kind: 'snippet', text: '', stdin: '' };

/** A failed build, as a student is told of it. */
export function failureOf(
  workshop: Workshop,
  source: string,
  { messages, stopped }: Build,
): Extract<Execution, { compiled: false }> {
  const files = [{ name: workshop.program, text: source }, ...workshop.files];
  const diagnostics = stopped ? [{ message: TOO_COSTLY, line: null, column: null }] : diagnose(messages, files);
  return { compiled: false, diagnostics };
}

/** These messages may quote a hidden call, so the program's own errors come from a build with an empty one. */
async function hiddenFailure(
  workshop: Workshop,
  source: string,
  calls: readonly Input[],
  settings: Settings,
  built: Build,
) {
  const flags = [...settings.flags, '-Wno-unused-function'];
  const alone = await buildProgram(workshop, source, [EMPTY], { ...settings, flags });
  if (!alone.executable) return failureOf(workshop, source, alone);
  const texts = [source, ...workshop.files.map(({ text }) => text)].join('\n');
  return { compiled: false as const, diagnostics: diagnoseHidden(built.messages, texts, calls) };
}

/**
 * The calls that are shown get one build, and the others another. In a shared one a program could read the hidden calls
 * out of its own executable, or catch them with a macro.
 */
export async function execute(
  workshop: Workshop,
  source: string,
  inputs: readonly Input[],
  settings: Settings,
  shown = inputs.length,
): Promise<Execution> {
  const allowance = openAllowance(workshop.jobs.tally, settings.cpuMs);
  if (inputs.length === 0) {
    // With no test to say whether there should be a main, the program is checked but not linked.
    const built = await buildProgram(workshop, source, [], { ...settings, flags: [...settings.flags, '-c'] });
    return built.executable ? { compiled: true, runs: [] } : failureOf(workshop, source, built);
  }

  const runs: Run[] = [];
  const batches = inputs[0]?.kind === 'stdin' ? [inputs] : [inputs.slice(0, shown), inputs.slice(shown)];
  for (const batch of batches.filter(({ length }) => length > 0)) {
    const key = JSON.stringify([source, scriptsOf(batch), hasSeed(batch), settings]);
    const built = await cached(workshop.objects, KEPT_BUILDS, key, () =>
      buildProgram(workshop, source, batch, { ...settings, sharesCalls: workshop.compiler.isSlow }),
    );
    if (!built.executable) {
      const isShown = runs.length < shown || batch[0]?.kind === 'stdin' || built.stopped;
      return isShown ? failureOf(workshop, source, built) : hiddenFailure(workshop, source, batch, settings, built);
    }
    const findLeak = leakFinder(workshop, source, batch, settings);
    for (const [index, input] of batch.entries()) {
      const job = testJob(built.executable, input, index, testLimits(settings.cpuMs));
      const test = async (): Promise<Run> => {
        const run = answerOf(await workshop.jobs.run(job), input);
        const leak = run.ending === 'finished' && (await findLeak(index));
        return leak ? { ...run, ending: 'crashed', error: { message: LEAK_MESSAGE, ...leak } } : run;
      };
      runs.push(await allowance.run(test));
    }
  }
  return { compiled: true, runs };
}
