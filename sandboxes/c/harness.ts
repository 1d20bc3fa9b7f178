/** Talks to runner/screen.c, the harness inside an instrumented executable. */

import { filePart, joinOutcome } from '../outcome.js';
import { type Ending, type Input, type Run, stdinOf } from '../sandbox.js';
import { sliceBefore, type Work } from '../work.js';
import type { Jobs } from './jobs.js';
import { ADDRESS_MIB, RESIDENT_MIB, writableFiles } from './program.js';
import { bytes, numbers, strings } from './wire.js';

export interface ScreeningPlan {
  inputs: readonly { input: Input; call: number; steps: number }[];
  outputBytes: number;
  /** For one run: the backstop for time that is not counted in steps. */
  cpuMs: number;
  /** If not 0, each run's output is this many coverage flags. */
  probes: number;
  work: Work;
  deadline: number;
}

export interface Entrant {
  unit: number;
  selection: readonly number[];
}

const ENDINGS: readonly Ending[] = ['finished', 'crashed', 'time', 'output'];
const RECORD_BYTES = 16;
/** These bound one job. Whatever it does not reach goes into the next. */
const MAX_RUNS = 500_000;
const REPLY_BYTES = 48 * 2 ** 20;
/** A run that has its own process may sleep. This is long enough that load on the machine does not reach it. */
const MIN_RUN_WALL_MS = 2000;
const RUN_WALL_FACTOR = 10;
/** Past its budget, a job has this long to finish the candidate in hand. */
const GRACE_MS = 20_000;

/** As runner/surroundings.c reads it. */
function encodeInput(input: Input): Buffer[] {
  const asPart = (part: string) => joinOutcome({ printed: '', parts: [part] });
  const written = (input.written ?? []).flatMap((name) => [
    name,
    asPart(filePart(name, '')),
    asPart(filePart(name, null)),
  ]);
  return [
    ...bytes(stdinOf(input)),
    ...strings(['./main', ...(input.args ?? [])]),
    ...bytes(String(input.seed ?? '')),
    ...strings(writableFiles(input).flatMap(({ name, text }) => [name, text])),
    ...strings(written),
    numbers([input.status ? 1 : 0]),
  ];
}

/** The reply is a count, then for each run its ending, steps, and output's start and length, then the outputs. */
function decode(reply: Buffer, inputCount: number, most: number): Run[][] | null {
  if (reply.length < 4) return null;
  const count = reply.readUInt32LE(0);
  const outputsStart = 4 + count * RECORD_BYTES;
  if (outputsStart > reply.length || count % inputCount !== 0 || count > most * inputCount) return null;
  const view = new DataView(reply.buffer, reply.byteOffset, reply.length);
  const outputs = new Map<number, string>();
  let undecoded = reply.length - outputsStart;
  const rows: Run[][] = [];
  for (let at = 4; at < outputsStart; ) {
    const row: Run[] = [];
    for (; row.length < inputCount; at += RECORD_BYTES) {
      const ending = ENDINGS[view.getUint32(at, true)];
      const start = outputsStart + view.getUint32(at + 8, true);
      const length = view.getUint32(at + 12, true);
      let output = length === 0 ? '' : outputs.get(start);
      if (output === undefined) {
        // Outputs do not overlap, so a forged reply cannot make more text than it holds.
        undecoded -= length;
        if (undecoded < 0) return null;
        output = reply.toString('utf8', start, start + length);
        outputs.set(start, output);
      }
      if (!ending) return null;
      row.push({ ending, output, steps: view.getUint32(at + 4, true) });
    }
    rows.push(row);
  }
  return rows;
}

/** The runs of the first few entrants, or null if one of them brought the harness down. */
async function runJob(jobs: Jobs, executable: Buffer, entrants: readonly Entrant[], trial: ScreeningPlan) {
  const { inputs, outputBytes, cpuMs, probes } = trial;
  const budgetMs = sliceBefore(trial.work, trial.deadline);
  const runWallMs = Math.max(MIN_RUN_WALL_MS, cpuMs * RUN_WALL_FACTOR);
  const selections: number[] = [];
  for (const { unit, selection } of entrants) selections.push(unit, selection.length / 2, ...selection);
  const wallMs = budgetMs + Math.min(GRACE_MS, inputs.length * runWallMs) + runWallMs;
  const outcome = await jobs.run({
    file: { name: 'main', content: executable },
    command: ['./main'],
    stdin: Buffer.concat([
      numbers([outputBytes, budgetMs, cpuMs, runWallMs, probes, inputs.length, entrants.length]),
      ...inputs.flatMap(({ steps, call, input }) => [numbers([steps, call]), ...encodeInput(input)]),
      numbers(selections),
    ]),
    fixAddresses: true,
    limits: {
      cpuMs: wallMs,
      idleMs: wallMs,
      wallMs,
      addressMiB: ADDRESS_MIB + RESIDENT_MIB,
      residentMiB: 2 * RESIDENT_MIB,
      fileBytes: REPLY_BYTES,
    },
  });
  return outcome.exitCode === 0 ? decode(outcome.stdout, inputs.length, entrants.length) : null;
}

/** A row of runs for each entrant, in order, as far as the deadline allows. */
export async function runEntrants(
  jobs: Jobs,
  executable: Buffer,
  entrants: readonly Entrant[],
  trial: ScreeningPlan,
): Promise<Run[][]> {
  const { inputs, work, deadline } = trial;
  if (inputs.length === 0) return entrants.map(() => []);
  const stepLimits = inputs.map(({ steps }) => steps);
  let rows: Run[][] = [];
  const most = Math.ceil(MAX_RUNS / inputs.length);
  let size = most;
  work.spend(work.prices.batch);
  while (rows.length < entrants.length && work.spent < deadline) {
    const batch = entrants.slice(rows.length, rows.length + size);
    const done = await runJob(jobs, executable, batch, trial);
    if (done?.length) {
      rows = rows.concat(work.afford(done, stepLimits, deadline));
      size = Math.min(most, size * 2);
    } else if (batch.length > 1) size = batch.length >> 1;
    else rows.push(inputs.map(() => ({ ending: 'crashed', output: '', steps: 0 })));
  }
  return rows;
}
