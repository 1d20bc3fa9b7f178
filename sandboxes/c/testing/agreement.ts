import { afterAll, beforeAll, expect } from 'vitest';
import type { Base, Call, Input, Run, Sandbox, Settings, SourceFile, Splice } from '../../sandbox.js';
import { applySplices } from '../../splice.js';
import type { Toolchain } from '../../toolchain.js';

export const call = (text: string, more: Partial<Call> = {}): Call => ({ kind: 'call', text, ...more });

/** Settings for the program called `name`, beside the other files. */
export function among(name: string, others: Record<string, string>, more: Partial<Settings> = {}): Settings {
  const [first, ...rest] = Object.entries(others).map(([name, text]): SourceFile => ({ name, text }));
  return { flags: [], prelude: '', cpuMs: 1000, name, ...(first && { files: [first, ...rest] }), ...more };
}

const gist = (runs: Run[] | null) => runs?.map((run) => (run.ending === 'finished' ? run.output : run.ending)) ?? null;

/** One sandbox for a file's tests. */
export function useSandbox(toolchain: Toolchain) {
  let opened: Sandbox;
  beforeAll(async () => {
    opened = await toolchain.open();
  });
  afterAll(() => opened.close());

  async function graded(source: string, inputs: readonly Input[], settings: Settings) {
    const execution = await opened.execute(source, inputs, settings);
    return execution.compiled ? gist(execution.runs) : execution.diagnostics;
  }

  async function screened(base: Base, candidates: Splice[][], inputs: readonly Input[], settings: Settings) {
    const limits = { stepLimits: inputs.map(() => 10_000), outputLimit: 200, deadline: Number.POSITIVE_INFINITY };
    return (await opened.screen({ base, candidates, inputs, ...limits }, settings)).map(gist);
  }

  /** Gives each candidate's answers, or null if it does not compile, once grading and screening agree on them. */
  async function agreed(base: Base, candidates: Splice[][], inputs: readonly Input[], settings: Settings) {
    const truths = [];
    for (const candidate of candidates) {
      const execution = await opened.execute(applySplices(base.source, candidate), inputs, settings);
      truths.push(gist(execution.compiled ? execution.runs : null));
    }
    expect(await screened(base, candidates, inputs, settings)).toEqual(truths);
    return truths;
  }

  return { sandbox: () => opened, graded, screened, agreed };
}
