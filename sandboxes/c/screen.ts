import { groupBy } from '../collections.js';
import type { Base, Input, Run, Sandbox, Screening, Settings, SourceFile } from '../sandbox.js';
import { createSchemata, type Schemata, textBuilder, withProbes } from '../schema.js';
import { type Script, scriptOf, scriptsOf, splitValue } from './calls.js';
import type { Workshop } from './compiler.js';
import { runEntrants, type ScreeningPlan } from './harness.js';
import { instrument, type Program, type Recipe } from './instrument.js';
import { hasSeed } from './program.js';

/** About 10,000 variants, and fewer than the harness has selectors for. */
const MAX_UNIT_CHARS = 600_000;
/** Most are small and share an executable. */
const MAX_UNITS = 1024;
const MAX_OUTPUT_BYTES = 2 ** 20;
/** What a called function may print besides its value. */
const PRINTED_BYTES = 2 ** 16;
/** The CPU backstop allows this much, and more than any honest step takes. */
const BACKSTOP_MS = 50;
const BACKSTOP_MS_PER_STEP = 0.002;

const keyOf = (script: Script) => JSON.stringify(script);

/** What `known` was compiled with stays in. */
function recipeFor({ flags, prelude }: Settings, inputs: readonly Input[], known?: Recipe): Recipe {
  const scripts = new Map([...(known?.scripts ?? []), ...scriptsOf(inputs)].map((script) => [keyOf(script), script]));
  return { flags, prelude, scripts: [...scripts.values()], isSeeded: known?.isSeeded || hasSeed(inputs) };
}

/** A byte order mark is an error anywhere but at the start of a file. */
function unmarked(text: string): string {
  return text.replaceAll('\uFEFF', ' ');
}

/** The harness removes an input's files after its run. Where one replaced a file of the problem, others get that back. */
function withOwnFiles(inputs: readonly Input[], files: readonly SourceFile[]): Input[] {
  const has = (input: Input, name: string) => input.files?.some((file) => file.name === name);
  const replaced = files.filter(({ name }) => inputs.some((input) => has(input, name)));
  return inputs.map((input) => ({
    ...input,
    files: [...(input.files ?? []), ...replaced.filter(({ name }) => !has(input, name))],
  }));
}

function trialOf(inputs: readonly Input[], stepLimits: readonly number[], { scripts }: Recipe, settings: Settings) {
  // The loops of another file may take no steps, so only the real limit can tell that they are too slow.
  const backstopMs = settings.files ? Infinity : BACKSTOP_MS + Math.max(0, ...stepLimits) * BACKSTOP_MS_PER_STEP;
  const keys = scripts.map(keyOf);
  return {
    inputs: withOwnFiles(inputs, settings.files ?? []).map((input, index) => ({
      input,
      call: input.kind === 'stdin' ? 0 : keys.indexOf(keyOf(scriptOf(input))),
      steps: stepLimits[index] ?? 0,
    })),
    cpuMs: Math.ceil(Math.min(settings.cpuMs, backstopMs)),
  };
}

/** The harness counts bytes, so a program that has wider characters to print is given room for them. */
function outputBytesFor({ base, inputs, outputLimit }: Screening, { prelude }: Recipe): number {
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

export function createScreener(workshopFor: (settings: Settings) => Workshop): Pick<Sandbox, 'screen' | 'cover'> {
  let current: { key: string; recipe: Recipe; schemata: Schemata<Program> } | undefined;

  /** Calls are compiled in, so one that has not been seen before starts the cache afresh, as other settings do. */
  function schemataFor(workshop: Workshop, inputs: readonly Input[], settings: Settings) {
    const { flags, prelude, files, name, entry } = settings;
    const key = JSON.stringify([flags, prelude, files, name, entry, inputs[0]?.kind === 'stdin']);
    const known = current?.key === key ? current.recipe : undefined;
    const recipe = recipeFor(settings, inputs, known);
    if (current && recipe.scripts.length === known?.scripts.length && recipe.isSeeded === known.isSeeded)
      return current;
    const schemata = createSchemata<Program>({
      ...textBuilder(workshop.compiler.dialect, (all, deadline) => {
        const texts = all.map((schema) => unmarked(schema.text));
        return instrument(workshop, texts, recipe, deadline);
      }),
      maxUnitChars: MAX_UNIT_CHARS,
      maxUnits: MAX_UNITS,
    });
    current = { key, recipe, schemata };
    return current;
  }

  async function screen(screening: Screening, settings: Settings): Promise<(Run[] | null)[]> {
    const { base, candidates, inputs, stepLimits, outputLimit, deadline } = screening;
    const workshop = workshopFor(settings);
    const { recipe, schemata } = schemataFor(workshop, inputs, settings);
    const outputBytes = outputBytesFor(screening, recipe);
    const trial: ScreeningPlan = { ...trialOf(inputs, stepLimits, recipe, settings), outputBytes, probes: 0, deadline };
    const results: (Run[] | null)[] = candidates.map(() => null);

    // What is ready runs before more is compiled, so that a deadline costs only the dearest candidates.
    for await (const ready of schemata.stages(base, candidates, deadline)) {
      for (const [executable, placed] of groupBy(ready, ({ program }) => program.executable)) {
        const entrants = placed.map(({ index, program, selection }) => ({ index, unit: program.unit, selection }));
        const rows = await runEntrants(workshop.jobs, executable, entrants, trial);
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
    const recipe = recipeFor(settings, inputs);
    const { text, lines } = withProbes(
      base,
      (probe) => `if (RUNG_IS_RUNNING) RUNG->rung_covered[${probe}] = 1;`,
      false,
    );
    const [compiled] = await instrument(workshop, [unmarked(text)], recipe, deadline);
    if (!compiled || !('program' in compiled) || lines.length === 0) return inputs.map(() => []);
    const limits = { outputBytes: MAX_OUTPUT_BYTES, probes: lines.length, deadline };
    const trial = { ...trialOf(inputs, stepLimits, recipe, settings), ...limits };
    const [runs] = await runEntrants(workshop.jobs, compiled.program.executable, [{ unit: 0, selection: [] }], trial);
    return (runs ?? []).map(({ output }) => [...new Set(lines.filter((_, probe) => output[probe] === '\x01'))]);
  }

  return { screen, cover };
}
