import type { Fault, FaultKind, Inspection, Warning } from '../inspection.js';
import {
  checkedBuilds,
  isSame,
  LITTER,
  litter,
  litteredBuild,
  optimisedBuild,
  REPORT_STATUS,
  runChecked,
  type Subject,
  sanitizedBuild,
  sanitizing,
} from './checked-builds.js';
import type { JobResult } from './jobs.js';
import { leakFinder } from './leaks.js';
import { FRAME_FORMAT, leadsTo, parseFault } from './reports.js';
import { parseWarnings } from './warnings.js';

const REPORTING = `handle_abort=1:handle_sigill=1:handle_sigtrap=1:print_stacktrace=1:print_legend=0:${FRAME_FORMAT}`;
/** CPU time for one run, a report's 0.15 s included. The first run to use it up is the last. */
const CPU_MS = 600;
/** A loop that only an unset bound kept going ends at once with zeros. Any other would use up the search's time. */
const AFTER_STOP_CPU_MS = 100;
/** Faults that the pattern in an unset variable can bring about. */
const FROM_PATTERN: readonly FaultKind[] = [
  'unset-pointer',
  'unset-number',
  'wild-pointer',
  'overflow',
  'array-size',
  'before-start',
];

type Run = (env: readonly string[]) => Promise<JobResult>;

export async function warningsOf(subject: Subject): Promise<Warning[]> {
  return parseWarnings((await litteredBuild(subject)).messages, subject.workshop.program);
}

/** `patterned` is the sanitized run. Its locals start with a pattern even where an earlier call wiped the litter. */
async function unsetMemory(run: Run, patterned: JobResult): Promise<Inspection['unset']> {
  const zeroed = await run(litter(0));
  if (zeroed.stopped) return null;
  const littered = await run(litter(LITTER));
  // Littering a huge block can use up the memory by itself.
  const differs = littered.stopped !== 'memory' && !isSame(zeroed, littered);
  const hasResult = patterned.exitCode !== null && patterned.exitCode !== REPORT_STATUS;
  if (!differs && (!hasResult || isSame(zeroed, patterned))) return null;
  // A program that draws random numbers differs from itself too.
  if (!isSame(zeroed, await run(litter(0)))) return null;
  return differs && isSame(zeroed, await run(litter(LITTER, 0))) ? 'heap' : 'stack';
}

async function runAll(subject: Subject, sanitized: Buffer, littered: Buffer): Promise<Omit<Inspection, 'warnings'>> {
  let unset: Inspection['unset'] = null;
  for (const index of subject.inputs.keys()) {
    const run = (executable: Buffer, env: readonly string[], cpuMs = CPU_MS) =>
      runChecked(subject, { executable, index, env, cpuMs, mergeStderr: true });
    const first = await run(sanitized, sanitizing(REPORTING));
    const isReport = first.exitCode === REPORT_STATUS;
    const fault = isReport
      ? parseFault(first.stdout.toString(), subject.workshop.program, subject.workshop.files)
      : null;
    const mayBeLitter = fault?.kind === 'overflow' || fault?.kind === 'unset-number';
    const cpuMs = first.stopped ? AFTER_STOP_CPU_MS : CPU_MS;
    if (!isReport || mayBeLitter) unset ??= await unsetMemory((env) => run(littered, env, cpuMs), first);
    // The sanitizers' own filling of unset memory makes sums overflow that otherwise would not.
    if (fault?.kind === 'overflow' && unset) continue;
    if (fault && isWithin(fault, subject.source)) return { fault: { ...fault, input: index }, unset };
    // The first fault is then another file's, and each further report would cost as much to tell the same.
    if (first.stopped || (isReport && !fault && leadsTo(first.stdout.toString(), subject.workshop.files))) break;
  }
  return { fault: null, unset };
}

/** A forged report, or a `#line`, could otherwise pass off any number as a line. */
function isWithin({ line, origin, freed }: Fault, source: string): boolean {
  return Math.max(line, origin ?? 0, freed ?? 0) <= source.split('\n').length;
}

/** The pattern can hide a crash of the first input, such as a division by an unset variable, which is often zero. */
async function faultWithZeros(subject: Subject, littered: Buffer): Promise<Inspection['fault']> {
  const { signal, stopped } = await runChecked(subject, {
    executable: littered,
    index: 0,
    env: litter(0),
    cpuMs: CPU_MS,
  });
  const zeroed = signal && !stopped ? (await sanitizedBuild(subject, 'zero')).executable : null;
  return zeroed && (await runAll({ ...subject, inputs: subject.inputs.slice(0, 1) }, zeroed, littered)).fault;
}

async function firstLeak({ workshop, source, inputs, settings }: Subject): Promise<Inspection['fault']> {
  const findLeak = leakFinder(workshop, source, inputs, settings);
  for (const input of inputs.keys()) {
    const leak = await findLeak(input);
    if (leak?.line)
      return { ...leak, kind: 'leak', line: leak.line, column: null, origin: leak.line, freed: null, input };
  }
  return null;
}

export async function inspect(subject: Subject): Promise<Inspection> {
  const built = await checkedBuilds(subject);
  const seen = built ? await runAll(subject, built.sanitized, built.littered) : { fault: null, unset: null };
  const warnings = await warningsOf(subject);
  if (built && seen.unset === 'stack' && !seen.fault) seen.fault = await faultWithZeros(subject, built.littered);
  if (seen.unset === 'stack' || (seen.fault && FROM_PATTERN.includes(seen.fault.kind))) {
    const deeper = parseWarnings((await optimisedBuild(subject)).messages, subject.workshop.program);
    warnings.push(...deeper.filter(({ kind }) => kind === 'unset' || kind === 'maybe-unset'));
  }
  return { ...seen, fault: seen.fault ?? (await firstLeak(subject)), warnings };
}
