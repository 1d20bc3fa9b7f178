import { closeSync, openSync, statSync, writeFileSync } from 'node:fs';
import pLimit from 'p-limit';
import { embeddedText, InputError, readText, type SearchOptions } from '../../core/common/index.js';
import {
  AnyTrial,
  listProblems,
  noting,
  parseRows,
  requireStored,
  type StoredProblem,
  throwFaults,
  withStore,
} from '../../core/course/index.js';
import { isHinted, type Outcome } from '../../core/hints/index.js';
import { type Analyst, createAnalyst, faultRow, type ResultRow, resultRow } from '../../core/jobs/index.js';
import { findProblem, requireProblem, type SubmittedFiles, singleFile } from '../../core/problem/index.js';
import type { Store } from '../../core/tutor/index.js';
import { assertIsolated } from '../../sandboxes/doctor.js';
import { printTable, warn } from './output.js';
import { createProgress } from './progress.js';
import { type SearchFlags, settingsFrom } from './settings.js';
import { submissionOf } from './submission.js';
import { warnIfUntrained } from './untrained.js';

interface Flags extends SearchFlags {
  out: string;
  problem?: string[];
  limit?: number;
  jobs: number;
}

interface ReadyTrial extends Pick<AnyTrial, 'id'> {
  stored: StoredProblem;
  files: SubmittedFiles;
}

function ready({ id, code, files = [] }: AnyTrial, stored: StoredProblem): ReadyTrial {
  if (code !== undefined && !stored.problem.starter) return { id, stored, files: singleFile(code) };
  const sent = (code === undefined ? files : singleFile(code)).map(({ name, text }) => ({
    name,
    text: embeddedText(text),
  }));
  return { id, stored, files: submissionOf(sent, stored.problem, `trial ${id}`).files };
}

/** Every fault in the file is reported before the first trial runs. */
function readTrials(store: Store, path: string, flags: Flags): ReadyTrial[] {
  const listings = listProblems(store);
  const only = flags.problem?.map((id) => requireProblem(listings, id));
  const faults: string[] = [];
  const trials = parseRows(readText(path), path, AnyTrial, faults)
    .filter(({ problem }) => !only || findProblem(only, problem))
    .slice(0, flags.limit);

  const problems = new Map<string, StoredProblem>();
  for (const id of new Set(trials.map(({ problem }) => problem))) {
    noting(faults, () => problems.set(id, requireStored(store, id)));
  }
  const runnable = trials.flatMap((trial) => {
    const stored = problems.get(trial.problem);
    return (stored && noting(faults, () => ready(trial, stored))) ?? [];
  });
  throwFaults('No trial was run. Mend this, or choose among the trials with --problem:', [...new Set(faults)]);
  if (trials.length === 0)
    throw new InputError(`${path} holds no trials to run. A trial is a line {id, problem, code}.`);
  return runnable;
}

function openResults(path: string, trialsPath: string): number {
  const [results, trials] = [statSync(path, { throwIfNoEntry: false }), statSync(trialsPath)];
  if (results?.ino === trials.ino && results.dev === trials.dev) {
    throw new InputError('--out names the trials themselves, which would be overwritten. Choose another file.');
  }
  try {
    return openSync(path, 'w');
  } catch (error) {
    throw new InputError(`Cannot write ${path} (${(error as Error).message}). Choose another --out.`);
  }
}

/** One trial's fault must not cost the rest of a long run. */
async function runTrial(
  store: Store,
  analyst: Analyst,
  { id, stored, files }: ReadyTrial,
  search: SearchOptions,
): Promise<ResultRow> {
  try {
    return resultRow(id, stored.problem, files, await analyst.diagnose(store, stored, files, search));
  } catch (error) {
    return faultRow(id, (process.env.RUNG_DEBUG && (error as Error).stack) || String(error));
  }
}

function printSummary(rows: ResultRow[]): void {
  const share = (label: string, counts: (row: ResultRow) => boolean) => {
    const count = rows.filter(counts).length;
    return [label, count, `${((100 * count) / rows.length).toFixed(1)}%`];
  };
  const shareOf = (label: string, wanted: Outcome | null) => share(label, ({ outcome }) => outcome === wanted);
  const proposers = [...new Set(rows.flatMap(({ outcome, proposer }) => (outcome === 'fix' ? [proposer] : [])))].sort();
  const times = rows.flatMap(({ seconds, error }) => (error ? [] : [seconds])).sort((a, b) => a - b);
  const percentile = (fraction: number) => (times[Math.ceil(fraction * times.length) - 1] ?? 0).toFixed(2);
  printTable([
    ['trials', rows.length],
    share('got a checked hint', ({ outcome }) => isHinted(outcome)),
    shareOf('  fixed', 'fix'),
    ...proposers.map((name) =>
      share(`    by ${name}`, ({ outcome, proposer }) => outcome === 'fix' && proposer === name),
    ),
    shareOf('  a step only', 'step'),
    share('no checked hint', ({ outcome }) => outcome === 'place' || outcome === 'none'),
    shareOf('  a place only', 'place'),
    shareOf('  nothing found', 'none'),
    shareOf('already passing', 'passes'),
    shareOf('in another language', 'language'),
    ...(rows.some(({ error }) => error) ? [shareOf('Rung failed', null)] : []),
    ['median seconds', percentile(0.5)],
    ['95th percentile', percentile(0.95)],
  ]);
}

async function rehearse(store: Store, trials: ReadyTrial[], out: number, jobs: number, search: SearchOptions) {
  const analyst = createAnalyst({ threads: Math.min(jobs, trials.length), keepSpare: true, warn });
  const limit = pLimit(jobs);
  const progress = createProgress();
  const rows: ResultRow[] = [];
  try {
    progress.update('Rehearsing', 0, trials.length);
    for (const pending of trials.map((trial) => limit(runTrial, store, analyst, trial, search))) {
      const row = await pending;
      writeFileSync(out, `${JSON.stringify(row)}\n`);
      progress.update('Rehearsing', rows.push(row), trials.length);
    }
    return rows;
  } finally {
    limit.clearQueue();
    progress.stop();
    await analyst.close();
  }
}

export async function runRehearse(path: string, flags: Flags): Promise<void> {
  const settings = settingsFrom(flags);
  await withStore(settings, async (store) => {
    const trials = readTrials(store, path, flags);
    await assertIsolated();
    const problems = trials.map(({ stored }) => stored.problem);
    warnIfUntrained(store, problems, flags);
    const out = openResults(flags.out, path);
    const rows = await rehearse(store, trials, out, flags.jobs, settings.search).finally(() => closeSync(out));
    printSummary(rows);
    const faults = rows.flatMap(({ id, error }) => (error ? [`${id}: ${error}`] : []));
    throwFaults('Rung itself failed on these trials, whose rows have an "error" field:', faults);
  });
}
