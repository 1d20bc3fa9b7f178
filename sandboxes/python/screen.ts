import { z } from 'zod';
import { RunnerDied, runOfDeath } from '../runner.js';
import type { Base, Ending, Input, Run, Screening, Settings } from '../sandbox.js';
import { applySplices } from '../splice.js';
import { sliceBefore, type Work } from '../work.js';
import { JAIL_MEMORY_BYTES, MEMORY_BYTES, STOPPED_RUNNER } from './execute.js';
import type { Interpreter } from './interpreter.js';
import { projectOf } from './project.js';

/** Candidates in one request: enough to spread the cost of sending the inputs thinly. */
const BATCH = 256;
/** The longest that one candidate may take. */
const MAX_BUDGET_MS = 60_000;
/** The work of noting the lines of one run. */
const COVERING_MS = 0.1;
/** How long past its budget a runner may be silent before it counts as frozen. */
const GRACE_MS = 3000;
/** `time.sleep` returns at once in screening, so only a deadlock waits. */
const SLEEP_MS = 100;
/** The CPU backstop for work that takes no steps, such as `9**9**9`. The floor allows for an import. */
const BACKSTOP = { floorMs: 30, msPerUnit: 0.003, tracingSlowdown: 10 };
/** Tight, because a loop that doubles a string fills it in a few steps, and each MiB costs about a millisecond. */
const MEMORY = { floorBytes: 16 * 2 ** 20, bytesPerUnit: 128 };

/** Modules that take tens of milliseconds and of MiB before the program's first step. They lift both tight bounds. */
const HEAVY_MODULES = /\b(?:import|from)\b.{0,200}\b(?:multiprocessing|concurrent|asyncio|subprocess)\b/;

/** In the order of the codes in runner/tracing.py. */
const ENDINGS = ['finished', 'crashed', 'time', 'memory', 'output'] as const satisfies Ending[];

const Reply = z.object({
  compiled: z.array(z.boolean()).min(1),
  /** For each input of a coverage request. */
  lines: z.array(z.array(z.int())),
  /** Ending, steps and output, for each input of each candidate that compiled. */
  runs: z.array(z.tuple([z.literal([0, 1, 2, 3, 4]), z.number(), z.string()])),
});

type Trial = Pick<Screening, 'inputs' | 'stepLimits' | 'outputLimit'> & { budgetMs: number };

/** All the text that a test brings. */
function sizeOf(input: Input): number {
  const texts = input.kind === 'call' ? [input.setup, input.stdin, ...(input.helpers ?? [])] : [];
  return [input.text, ...texts, ...(input.files ?? []).map(({ text }) => text)].reduce(
    (sum, text) => sum + (text?.length ?? 0),
    0,
  );
}

async function ask(python: Interpreter, sources: string[], trial: Trial, settings: Settings, cover = false) {
  const { inputs, outputLimit, budgetMs } = trial;
  const stepLimits = trial.stepLimits.map((limit) => Math.floor(Math.min(limit, Number.MAX_SAFE_INTEGER)));
  // How much work an honest run may do: its steps, and the input that built-ins can go through without any.
  const files = settings.files ?? [];
  const dataChars = files.reduce((sum, { text }) => sum + text.length, 0);
  const units = inputs.map((input, index) => (stepLimits[index] ?? 0) + sizeOf(input) + dataChars);
  // Nor does a library take steps, or a module beside the program.
  const hasModules = settings.libraries !== undefined || files.some(({ name }) => name.endsWith('.py'));
  const isHeavy = hasModules || HEAVY_MODULES.test(sources[0] ?? '');
  const floorMs = isHeavy ? settings.cpuMs : BACKSTOP.floorMs;
  const floorBytes = isHeavy ? MEMORY_BYTES : MEMORY.floorBytes;
  const backstopsMs = units.map(
    (count) => floorMs + Math.min(count * BACKSTOP.msPerUnit, settings.cpuMs * BACKSTOP.tracingSlowdown),
  );
  const memoryBytes = Math.min(MEMORY_BYTES, floorBytes + MEMORY.bytesPerUnit * Math.max(0, ...units));
  const limits = { stepLimits, backstopsMs, sleepMs: SLEEP_MS, outputLimit, memoryBytes, budgetMs };
  const request = { sources, ...projectOf(settings, inputs), inputs, cover, ...limits };
  const bounds = { sleepMs: GRACE_MS + 2 * SLEEP_MS * sources.length * inputs.length, memoryBytes: JAIL_MEMORY_BYTES };
  await python.provide(settings);
  return python.ask(request, Reply, budgetMs + GRACE_MS, bounds);
}

/** The results of the leading candidates whose runs are all there. */
function unpack({ compiled, runs }: z.infer<typeof Reply>, inputCount: number): (Run[] | null)[] {
  const results: (Run[] | null)[] = [];
  let next = 0;
  for (const compiles of compiled) {
    if (!compiles) {
      results.push(null);
      continue;
    }
    if (next + inputCount > runs.length) break;
    const own = runs.slice(next, next + inputCount);
    results.push(own.map(([ending, steps, output]) => ({ ending: ENDINGS[ending], output, steps })));
    next += inputCount;
  }
  return results;
}

export async function screen(
  python: Interpreter,
  work: Work,
  screening: Screening,
  settings: Settings,
): Promise<(Run[] | null)[]> {
  const { base, inputs, stepLimits, deadline } = screening;
  const compiling = work.prices.character * base.source.length;
  const results: (Run[] | null)[] = [];
  const keep = (rows: (Run[] | null)[]) => results.push(...work.afford(rows, stepLimits, deadline, compiling));
  let [size, patience] = [BATCH, 1];
  work.spend(work.prices.batch);
  while (results.length < screening.candidates.length && work.spent < deadline) {
    const batch = screening.candidates.slice(results.length, results.length + size);
    const sources = batch.map((splices) => applySplices(base.source, splices));
    const budgetMs = Math.min(MAX_BUDGET_MS, patience * sliceBefore(work, deadline));
    const reply = await ask(python, sources, { ...screening, budgetMs }, settings);
    if (reply instanceof RunnerDied) {
      // One of them took the runner with it. Halving finds which.
      if (batch.length > 1) size = Math.ceil(batch.length / 2);
      else keep([inputs.map(() => runOfDeath(reply, STOPPED_RUNNER))]);
      continue;
    }
    const reached = unpack(reply, inputs.length).slice(0, batch.length);
    size = Math.min(BATCH, size * 2);
    if (reached.length > 0) keep(reached);
    // It may only be that the machine is busy.
    else if (budgetMs < MAX_BUDGET_MS) patience *= 4;
    else keep([null]);
  }
  return screening.candidates.map((_, index) => results[index] ?? null);
}

export async function cover(
  python: Interpreter,
  work: Work,
  base: Base,
  inputs: readonly Input[],
  stepLimits: readonly number[],
  settings: Settings,
): Promise<number[][]> {
  const trial = { inputs, stepLimits, outputLimit: 0, budgetMs: MAX_BUDGET_MS };
  work.spend(work.prices.batch + COVERING_MS * inputs.length);
  const reply = await ask(python, [base.source], trial, settings, true);
  return inputs.map((_, index) => (reply instanceof RunnerDied ? [] : (reply.lines[index] ?? [])));
}
