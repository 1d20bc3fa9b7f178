/** The requests that Main.java answers. */

import { type Bounds, withMargin } from '../meter.js';
import { type Ending, type Settings, type SourceFile, type Span, stdinOf } from '../sandbox.js';
import type { Invocation } from './calls.js';
import type { Layout } from './layout.js';
import { type Field, garbled, type Reader } from './wire.js';

export interface Message<Reply> {
  fields: Field[];
  wallMs: number;
  bounds?: Omit<Bounds, 'memoryBytes'>;
  read(reply: Reader): Reply;
}

/** In the order of Ending.java. */
const ENDINGS = ['finished', 'crashed', 'time', 'memory', 'output', 'invalid'] as const;
/** Wall limits only catch a JVM that hangs, so they leave room for a host many times overloaded. */
const WALL_MS = 60_000;
const WALL_PER_CPU = 20;
/** Some ten times what javac needs in a new JVM. */
const COMPILE_CPU_MS = 20_000;
/** CPU time that a test causes and is not charged for: loading classes, compiling hot code, collecting garbage. */
const JVM_CPU_MS = 1500;
/** A test that is being stopped has this long to unwind. */
const UNWIND_MS = 500;
const MAX_INT = 2 ** 31 - 1;

export function endingAt(index: number | undefined): Ending | 'invalid' {
  const ending = ENDINGS[index ?? -1];
  if (!ending) throw garbled();
  return ending;
}

function bounded(value: number, max = MAX_INT): number {
  return Math.max(0, Math.min(Math.ceil(value), max));
}

export function warm(rounds: number): Message<void> {
  return { fields: ['warm', rounds], wallMs: WALL_MS, read: () => undefined };
}

/** Readies a JVM for another student. */
export function forget(): Message<void> {
  return { fields: ['forget'], wallMs: WALL_MS, read: () => undefined };
}

export function fileFields(files: readonly SourceFile[]): Field[] {
  return [files.length, ...files.flatMap(({ name, text }) => [name, text])];
}

/** Replaces the files in the working directory, and the sources that join every later compilation. */
export function place(files: readonly SourceFile[], beside: readonly string[]): Message<void> {
  return { fields: ['place', ...fileFields(files), beside], wallMs: WALL_MS, read: () => undefined };
}

export interface Job {
  /** Job.java says what each is for. */
  mode: 'EXACT' | 'METERED' | 'SCHEMA' | 'TRACED';
  flags: readonly string[];
  source: string;
  /** The start and end of each block that is dropped if it does not compile. */
  variants?: readonly number[];
}

export interface CompilerError {
  /** As Pass.java counts them: 0 is the program, and its calls or tests follow. */
  source: number;
  offset: number;
  message: string;
}

/**
 * A span of a program, and by its kind:
 * - `method`, `static method`: a body or a field's declaration, the `type` returned, and as its `value` any type
 *   parameters. A record's constructor that may not return has the `name` `compact`.
 * - `variable`, `final`, `constant`: the scope of a local, with its `name`, `type` and any constant `value`.
 * - `value`: an initialiser, and its variable's `type`.
 * - `loop`, `switch`: where `break`, and in a loop `continue`, may stand.
 * - `statement`: by its `type`, a `block`, a `choice` of two branches, a `loop` with a real test, or one that
 *   `completes`, `jumps`, or does either (`unknown`).
 * - `opaque`: something whose parts cannot be moved out of it.
 */
export interface Region extends Span {
  kind: string;
  name: string;
  type: string;
  value: string;
}

export interface Compiled {
  /** Outside `EXACT`, a program can run despite errors of flow, such as a missing `return`. */
  runnable: boolean;
  /** Whether it keeps to the parts of the JDK that leave no trace in a JVM. */
  confined: boolean;
  /** Whether its own tests may share a JVM: it is confined, or would be but for the course's libraries. */
  sharesJvm: boolean;
  /** Whether it may share a JVM with other students' programs. */
  inert: boolean;
  errors: CompilerError[];
  /** Variants that do not compile, and variants that always jump away. */
  rejected: Int32Array;
  abrupt: Int32Array;
  outline: Region[];
}

export const COMPILING = { wallMs: WALL_MS, bounds: { cpuMs: COMPILE_CPU_MS } };

export function readErrors({ list, number, text }: Reader): CompilerError[] {
  return list(() => ({ source: number(), offset: number(), message: text() }));
}

/** Replies with the first error of each call that does not compile. The others can then be run. */
export function addCalls(
  handle: number,
  layout: Layout,
  { flags }: Settings,
  sources: readonly string[],
): Message<CompilerError[]> {
  return { fields: ['calls', handle, layout.text, flags, sources], ...COMPILING, read: readErrors };
}

export function compile(handle: number, job: Job, released: readonly number[]): Message<Compiled> {
  const variants = Int32Array.from(job.variants ?? []);
  return {
    fields: ['compile', Int32Array.from(released), handle, job.mode, job.flags, job.source, variants],
    ...COMPILING,
    read: ({ flag, list, number, numbers, text }) => ({
      runnable: flag(),
      confined: flag(),
      sharesJvm: flag(),
      inert: flag(),
      errors: readErrors({ flag, list, number, numbers, text }),
      rejected: numbers(),
      abrupt: numbers(),
      outline: list(() => ({
        kind: text(),
        start: number(),
        end: number(),
        name: text(),
        type: text(),
        value: text(),
      })),
    }),
  };
}

function inputFields({ call, values, input }: Invocation): Field[] {
  return [
    call.name,
    values.length,
    ...values.flatMap(({ type, items }) => [type, items]),
    input.kind !== 'call' ? 'OUTPUT' : input.prints ? 'PRINTED' : 'VALUE',
    stdinOf(input),
    ...fileFields(input.files ?? []),
    input.written ?? [],
    Number(input.status ?? false),
    input.seed === undefined ? [] : [String(input.seed)],
  ];
}

export interface Fault {
  message: string;
  /** The frames of the program and the sources beside it in an exception's trace, innermost first. */
  frames: { source: number; line: number }[];
}

export function readFault({ numbers, text }: Reader): Fault {
  const [message, pairs] = [text(), numbers()];
  const frame = (at: number) => ({ source: pairs[2 * at] ?? 0, line: pairs[2 * at + 1] ?? 0 });
  return { message, frames: Array.from({ length: pairs.length >> 1 }, (_, at) => frame(at)) };
}

export function readEnding({ number }: Reader): Ending {
  const ending = endingAt(number());
  if (ending === 'invalid') throw garbled();
  return ending;
}

export interface Graded {
  /** False if a thread could not be stopped, so that the JVM must go. */
  clean: boolean;
  ending: Ending;
  output: string;
  printed: string;
  /** What its probes wrote, if it has any. */
  log: string;
  fault: Fault;
}

export function limitsOfTest(cpuMs: number): Pick<Message<unknown>, 'wallMs' | 'bounds'> {
  return {
    wallMs: WALL_MS / 4 + cpuMs * WALL_PER_CPU,
    // The JVM sees nothing of a program's child processes, and takes a thread that is blocked on a read for busy.
    bounds: { cpuMs: withMargin(cpuMs + JVM_CPU_MS), childCpuMs: cpuMs, sleepMs: withMargin(cpuMs) + UNWIND_MS },
  };
}

export function run(handle: number, invocation: Invocation, cpuMs: number): Message<Graded> {
  return {
    fields: ['run', handle, ...inputFields(invocation), bounded(cpuMs)],
    ...limitsOfTest(cpuMs),
    read(reply) {
      const { flag, text } = reply;
      return {
        clean: flag(),
        ending: readEnding(reply),
        output: text(),
        printed: text(),
        log: text(),
        fault: readFault(reply),
      };
    },
  };
}

/** A compiled program, and pairs of a site and the variant in force there. */
export interface Selection {
  handle: number;
  choices: readonly number[];
}

export interface RunPlan {
  invocations: readonly Invocation[];
  stepLimits: readonly number[];
  outputLimit: number;
  cpuMs: number;
  /** The wall time after which it begins no further run. */
  budgetMs: number;
  traced: boolean;
}

export interface Screened {
  clean: boolean;
  outputs: string[];
  /** Three numbers for each run that was reached: its ending, its index in `outputs`, its steps. */
  results: Int32Array;
  /** For each run of a traced program, the offsets of the statements that it began. */
  hits: Int32Array[];
}

/** As much as grading allows. */
const MAX_OUTPUT_CHARS = 4_000_000;
/** Stands in for a budget that has no end. */
const MAX_SCREEN_MS = 600_000;

export function screen(selections: readonly Selection[], trial: RunPlan): Message<Screened> {
  const flat: number[] = [];
  for (const { handle, choices } of selections) flat.push(handle, choices.length / 2, ...choices);
  const leftMs = bounded(trial.budgetMs, MAX_SCREEN_MS);
  return {
    fields: [
      'screen',
      trial.invocations.length,
      ...trial.invocations.flatMap(inputFields),
      Int32Array.from(trial.stepLimits, (limit) => bounded(limit)),
      selections.length,
      new Int32Array(flat),
      bounded(trial.outputLimit, MAX_OUTPUT_CHARS),
      bounded(trial.cpuMs),
      leftMs,
      Number(trial.traced),
    ],
    wallMs: leftMs + WALL_MS / 4 + trial.cpuMs * WALL_PER_CPU,
    read: ({ flag, list, numbers, text }) => ({
      clean: flag(),
      outputs: list(text),
      results: numbers(),
      hits: list(numbers),
    }),
  };
}
