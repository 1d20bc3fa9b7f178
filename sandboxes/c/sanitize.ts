import { type Input, SandboxError, type Settings } from '../sandbox.js';
import { statementsOf } from './calls.js';
import { meaningFlags, patternFlags, type Workshop } from './compiler.js';
import { buildProgram, RESIDENT_MIB, testJob, testLimits } from './execute.js';
import type { JobResult } from './jobs.js';

const SANITIZERS = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all'];
/** Tells a sanitizer's report from a program's own failure. */
const REPORT_STATUS = 86;
const OPTIONS = [
  `ASAN_OPTIONS=exitcode=${REPORT_STATUS}:detect_leaks=0:symbolize=0:allocator_may_return_null=1:quarantine_size_mb=32`,
  `UBSAN_OPTIONS=exitcode=${REPORT_STATUS}:symbolize=0`,
];
/** How much more time and memory a sanitized program gets. */
const SLOWDOWN = 4;
const GROWTH = 2;
/** With gcc's own pattern, an unset number is then in turn negative, zero and large. */
const LITTER_BYTES = [0x00, 0x55];

function isSame(a: JobResult, b: JobResult): boolean {
  return a.exitCode === b.exitCode && a.stdout.equals(b.stdout);
}

/**
 * A run is clean if ASan and UBSan report nothing, and its result does not depend on what unset memory holds, which
 * they do not check. Only verdicts leave here, so all calls can share a build.
 */
export async function sanitize(
  workshop: Workshop,
  source: string,
  inputs: readonly Input[],
  { prelude, flags, cpuMs }: Settings,
): Promise<boolean[]> {
  const calls = statementsOf(inputs);
  const buildWith = (extra: readonly string[]) =>
    buildProgram(workshop, source, calls, { prelude, flags: [...meaningFlags(flags), ...extra] });
  const { executable: littered } = await buildWith(['/w/litter.o']);
  if (!littered) return inputs.map(() => false);
  const { executable: checked, messages } = await buildWith([...SANITIZERS, ...(await patternFlags(workshop))]);
  if (!checked && /cannot find.*san/.test(messages)) {
    throw new SandboxError(`gcc's sanitizer libraries are missing. Install libasan and libubsan. ${messages}`);
  }
  if (!checked) return inputs.map(() => false);

  // ASan reserves terabytes of addresses, and older versions fail to start at some random layouts.
  const limits = { ...testLimits(cpuMs * SLOWDOWN), addressMiB: 0, residentMiB: RESIDENT_MIB * GROWTH };
  async function isClean(input: Input, index: number, executables: { checked: Buffer; littered: Buffer }) {
    const run = (executable: Buffer, env: readonly string[]) =>
      workshop.jobs.run({ ...testJob(executable, input, index, limits), env, fixAddresses: true });
    const first = await run(executables.checked, OPTIONS);
    if (first.stopped || first.exitCode === null || first.exitCode === REPORT_STATUS) return false;
    for (const byte of LITTER_BYTES) {
      // Binding lazily would wipe the litter just before main.
      const second = await run(executables.littered, [`RUNG_LITTER=${byte}`, 'LD_BIND_NOW=1']);
      if (!isSame(first, second)) return false;
    }
    return true;
  }

  const verdicts: boolean[] = [];
  for (const [index, input] of inputs.entries()) verdicts.push(await isClean(input, index, { checked, littered }));
  return verdicts;
}
