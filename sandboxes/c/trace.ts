import type { Input, Settings } from '../sandbox.js';
import type { ProbedRun } from '../tracing.js';
import { meaningFlags, patternFlags, type Workshop } from './compiler.js';
import { answerOf, buildProgram, testJob, testLimits } from './program.js';

const PROBES = ['-include', '/w/probes.h', '/w/probes.o', '/w/blocks.o'];

export async function trace(
  workshop: Workshop,
  source: string,
  input: Input,
  settings: Settings,
): Promise<ProbedRun | null> {
  // Without the pattern, an unset variable would be shown as whatever it happens to hold.
  const pattern = await patternFlags(workshop);
  if (pattern.length === 0) return null;
  const flags = [...meaningFlags(settings.flags), ...pattern, ...PROBES];
  const { executable } = await buildProgram(workshop, source, [input], { ...settings, flags, isLenient: true });
  if (!executable) return null;
  const job = testJob(executable, input, 0, testLimits(settings.cpuMs));
  const outcome = await workshop.jobs.run({ ...job, product: 'trace.log' });
  return { run: answerOf(outcome, input), log: outcome.product.toString().split('\0', 1).join('') };
}
