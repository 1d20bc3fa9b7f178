import type { Input, Settings } from '../sandbox.js';
import type { ProbedRun } from '../tracing.js';
import { statementsOf } from './calls.js';
import { meaningFlags, patternFlags, type Workshop } from './compiler.js';
import { buildProgram, callRunOf, runOf, testJob, testLimits } from './execute.js';

const PROBES = ['-include', '/w/probes.h', '/w/probes.o', '/w/blocks.o'];

export async function trace(
  workshop: Workshop,
  source: string,
  input: Input,
  settings: Settings,
): Promise<ProbedRun | null> {
  const { accelerate, ...compiler } = workshop.compiler;
  // Without the pattern, an unset variable would be shown as whatever it happens to hold.
  const pattern = await patternFlags(workshop);
  if (pattern.length === 0) return null;
  const meaning = meaningFlags(settings.flags);
  // A precompiled header is used only if it is included first, so it has to come before the probes.
  const text = `${settings.prelude}\n${source}`;
  const faster = workshop.linked.length > 0 ? [] : ((await accelerate?.(text, meaning, workshop.jobs)) ?? []);
  const flags = [...meaning, ...pattern, ...faster, ...PROBES];
  const calls = statementsOf([input]);
  const { executable } = await buildProgram({ ...workshop, compiler }, source, calls, { ...settings, flags });
  if (!executable) return null;
  const job = testJob(executable, input, 0, testLimits(settings.cpuMs));
  const outcome = await workshop.jobs.run({ ...job, product: 'trace.log' });
  const run = runOf(outcome);
  return { run: input.kind === 'call' ? callRunOf(run) : run, log: outcome.product.toString().split('\0', 1).join('') };
}
