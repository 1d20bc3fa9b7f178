import { afterAll, beforeAll } from 'vitest';
import type { Base, Execution, Input, Run, Sandbox, Settings, Slot, Splice } from '../../sandbox.js';
import { javaToolchain } from '../index.js';

export const SETTINGS: Settings = { flags: [], prelude: '', cpuMs: 1000 };

export const calls = (...texts: string[]): Input[] => texts.map((text) => ({ kind: 'call', text }));
export const stdin = (...texts: string[]): Input[] => texts.map((text) => ({ kind: 'stdin', text }));
export const mainOf = (body: string) =>
  `public class Main { public static void main(String[] args) throws Exception { ${body} } }`;

/** One sandbox for the tests of a file. */
export function useSandbox(): () => Sandbox {
  let sandbox: Sandbox;
  beforeAll(async () => {
    sandbox = await javaToolchain.open();
  });
  afterAll(() => sandbox.close());
  return () => sandbox;
}

export function runsOf(execution: Execution): Run[] {
  if (!execution.compiled) throw new Error(`It did not compile: ${JSON.stringify(execution.diagnostics)}`);
  return execution.runs;
}

const KINDS = { s: 'statement', c: 'condition', v: 'value', g: 'gap' } as const;

/** Reads slots from marks: `«s…»` is a statement, `«c…»` a condition, `«v…»` a value and `«g»` a gap. */
export function baseOf(marked: string): Base {
  const slots: Slot[] = [];
  const open: Omit<Slot, 'end'>[] = [];
  let source = '';
  for (const piece of marked.split(/(«[scvg]|»)/)) {
    const slot = piece === '»' ? open.pop() : undefined;
    if (slot) slots.push({ ...slot, end: source.length });
    else if (piece[0] === '«') open.push({ kind: KINDS[piece[1] as keyof typeof KINDS], start: source.length });
    else source += piece;
  }
  return { source, slots };
}

/** Replaces the first `old` in the base. */
export function replace({ source }: Base, old: string, text: string): Splice {
  const start = source.indexOf(old);
  if (start < 0) throw new Error(`The base has no ${old}`);
  return { start, end: start + old.length, text };
}

/** Inserts at the base's gap of this number, from 0. */
export function insert({ slots }: Base, gap: number, text: string): Splice {
  const start = slots.filter(({ kind }) => kind === 'gap')[gap]?.start;
  if (start === undefined) throw new Error(`The base has no gap ${gap}`);
  return { start, end: start, text };
}
