/** Grades a batch of whole C programs with one build. Each test still runs in a process of its own. */
import { openAllowance } from '../../allowance.js';
import type { Batch, BatchResult } from '../../batch.js';
import { groupBy } from '../../collections.js';
import type { Run } from '../../sandbox.js';
import type { Workshop } from '../compiler.js';
import { answerOf, hasSeed, testJob, testLimits } from '../program.js';
import { buildShared, canShare, wordsOf } from './build.js';
import { asPlain } from './rename.js';

/** Fewer programs are built sooner one by one. */
const MIN_PROGRAMS = 3;

function isShareable({ compiler }: Workshop, { inputs, settings }: Batch): boolean {
  const { flags, prelude, files, name, leaks } = settings;
  const isWhole = inputs.length > 0 && inputs.every(({ kind }) => kind === 'stdin') && !hasSeed(inputs);
  return compiler.file === 'main.c' && isWhole && canShare(flags) && !prelude && !files && !name && !leaks;
}

async function runTests({ jobs }: Workshop, executable: Buffer, place: number, batch: Batch): Promise<Run[]> {
  const { inputs, settings, briefMs } = batch;
  const allowance = openAllowance(jobs.tally, settings.cpuMs);
  const runs: Run[] = [];
  for (const [index, input] of inputs.entries()) {
    const cpuMs = runs.some(({ ending }) => ending === 'time') ? briefMs : settings.cpuMs;
    const job = testJob(executable, input, index, { ...testLimits(settings.cpuMs), cpuMs });
    runs.push(await allowance.run(async () => answerOf(await jobs.run({ ...job, env: [`RUNG=${place}`] }), input)));
  }
  return runs;
}

export async function executeBatch(workshop: Workshop, batch: Batch): Promise<BatchResult[]> {
  const { sources, settings } = batch;
  const results: BatchResult[] = sources.map(() => 'alone');
  if (!isShareable(workshop, batch)) return results;
  const plain = sources.flatMap((source, index) => {
    const program = asPlain(source);
    return program ? { ...program, index } : [];
  });
  // A header that a program does not include must not be there for it.
  for (const group of groupBy(plain, ({ headers }) => headers.join()).values()) {
    const headers = group[0]?.headers ?? [];
    const known = group.length >= MIN_PROGRAMS && (await wordsOf(workshop, headers, settings.flags));
    if (!known) continue;
    const texts = group.map(({ text }) => text);
    const { executable, fates } = await buildShared(workshop, texts, { headers, known }, settings.flags);
    for (const [place, { index }] of group.entries()) {
      const fate = fates[place] ?? 'alone';
      if (fate !== 'runs') results[index] = fate;
      else if (executable) results[index] = await runTests(workshop, executable, place, batch);
    }
  }
  return results;
}
