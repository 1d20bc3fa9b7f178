import { groupBy } from '../collections.js';
import type { Base, Input, Run, Sandbox, Screening, Settings, SourceFile } from '../sandbox.js';
import { withProbes } from '../schema.js';
import type { Work } from '../work.js';
import { keyOf, scriptOf, splitValue } from './calls.js';
import type { Workshop } from './compiler.js';
import { runEntrants } from './harness.js';
import type { Program } from './instrument.js';
import { createSchemaCache } from './schema-cache.js';

const MAX_OUTPUT_BYTES = 2 ** 20;
/** What a called function may print besides its value. */
const PRINTED_BYTES = 2 ** 16;
/** The CPU backstop allows this much, and more than any honest step takes. */
const BACKSTOP_MS = 50;
const BACKSTOP_MS_PER_STEP = 0.002;

/** The harness removes an input's files after its run. Where one replaced a file of the problem, others get that back. */
function withOwnFiles(inputs: readonly Input[], files: readonly SourceFile[]): Input[] {
  const has = (input: Input, name: string) => input.files?.some((file) => file.name === name);
  const replaced = files.filter(({ name }) => inputs.some((input) => has(input, name)));
  return inputs.map((input) => ({
    ...input,
    files: [...(input.files ?? []), ...replaced.filter(({ name }) => !has(input, name))],
  }));
}

function trialOf(inputs: readonly Input[], stepLimits: readonly number[], { scripts }: Program, settings: Settings) {
  // The loops of another file may take no steps, so only the real limit can tell that they are too slow.
  const backstopMs = settings.files ? Infinity : BACKSTOP_MS + Math.max(0, ...stepLimits) * BACKSTOP_MS_PER_STEP;
  const places = new Map(scripts.map((script, at) => [keyOf(script), at]));
  return {
    inputs: withOwnFiles(inputs, settings.files ?? []).map((input, index) => ({
      input,
      call: input.kind === 'stdin' ? 0 : (places.get(keyOf(scriptOf(input))) ?? 0),
      steps: stepLimits[index] ?? 0,
    })),
    cpuMs: Math.ceil(Math.min(settings.cpuMs, backstopMs)),
  };
}

/** The harness counts bytes, so a program that has wider characters to print is given room for them. */
function outputBytesFor({ base, inputs, outputLimit }: Screening, { prelude }: Settings): number {
  const isAscii = [base.source, prelude, JSON.stringify(inputs)].every((text) => !/\P{ASCII}/u.test(text));
  return Math.min(MAX_OUTPUT_BYTES, outputLimit * (isAscii ? 1 : 3) + (inputs[0]?.kind === 'call' ? PRINTED_BYTES : 0));
}

function finish(run: Run, isCall: boolean, outputLimit: number): void {
  if (isCall) {
    const { ending, output } = splitValue(run);
    run.ending = ending;
    run.output = output;
  }
  if (run.output.length > outputLimit) {
    run.ending = 'output';
    run.output = run.output.slice(0, outputLimit);
  }
}

export function createScreener(
  workshopFor: (settings: Settings) => Workshop,
  work: Work,
): Pick<Sandbox, 'screen' | 'cover'> {
  const schemataFor = createSchemaCache(work);

  async function screen(screening: Screening, settings: Settings): Promise<(Run[] | null)[]> {
    const { base, candidates, inputs, stepLimits, outputLimit, deadline } = screening;
    const workshop = workshopFor(settings);
    const limits = { outputBytes: outputBytesFor(screening, settings), probes: 0, work, deadline };
    const results: (Run[] | null)[] = candidates.map(() => null);

    // What is ready runs before more is compiled, so that a deadline costs only the dearest candidates.
    for await (const ready of schemataFor(workshop, inputs, settings).stages(base, candidates, deadline)) {
      for (const [executable, placed] of groupBy(ready, ({ program }) => program.executable)) {
        const entrants = placed.map(({ index, program, selection }) => ({ index, unit: program.unit, selection }));
        const trial = trialOf(inputs, stepLimits, placed[0]?.program as Program, settings);
        const rows = await runEntrants(workshop.jobs, executable, entrants, { ...trial, ...limits });
        entrants.forEach(({ index }, at) => {
          const row = rows[at] ?? null;
          for (const run of row ?? []) finish(run, inputs[0]?.kind === 'call', outputLimit);
          results[index] = row;
        });
      }
    }
    return results;
  }

  async function cover(base: Base, inputs: readonly Input[], stepLimits: readonly number[], settings: Settings) {
    const workshop = workshopFor(settings);
    const deadline = Number.POSITIVE_INFINITY;
    const { text, lines } = withProbes(
      base,
      (probe) => `if (RUNG_IS_RUNNING) RUNG->rung_covered[${probe}] = 1;`,
      false,
    );
    const program = lines.length > 0 && (await schemataFor(workshop, inputs, settings).compile(text));
    if (!program) return inputs.map(() => []);
    const limits = { outputBytes: MAX_OUTPUT_BYTES, probes: lines.length, work, deadline };
    const trial = { ...trialOf(inputs, stepLimits, program, settings), ...limits };
    const [runs] = await runEntrants(workshop.jobs, program.executable, [{ unit: 0, selection: [] }], trial);
    return (runs ?? []).map(({ output }) => [...new Set(lines.filter((_, probe) => output[probe] === '\x01'))]);
  }

  return { screen, cover };
}
