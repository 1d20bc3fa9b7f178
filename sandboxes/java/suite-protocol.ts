/** The requests for unit tests, which Linker.java and Launch.java answer. */

import type { Ending, Settings, SourceFile } from '../sandbox.js';
import type { Layout } from './layout.js';
import {
  COMPILING,
  type CompilerError,
  type Fault,
  fileFields,
  limitsOfTest,
  type Message,
  readEnding,
  readErrors,
  readFault,
} from './protocol.js';
import { garbled, type Reader } from './wire.js';

/** In the order of Launch.Verdict. A `misfit` is a test that does not compile against the program. */
const VERDICTS = ['none', 'passed', 'failed', 'ignored', 'misfit'] as const;
/** Finding the tests loads much of JUnit, and a test's first assertion much of its library. */
const FRAMEWORK_CPU_MS = 2000;
/** JUnit's own work for a test, which a time limit that is set for the program should not have to cover. */
const OVERHEAD_MS = 50;

/** The first `testFiles` of the sources hold the tests. With errors and `runnable`, only some methods do not compile. */
export function addSuite(
  handle: number,
  layout: Layout,
  { flags }: Settings,
  sources: readonly string[],
  testFiles: number,
): Message<{ runnable: boolean; errors: CompilerError[] }> {
  return {
    fields: ['suite', handle, layout.text, flags, sources, testFiles],
    ...COMPILING,
    read: (reply) => ({ runnable: reply.flag(), errors: readErrors(reply) }),
  };
}

export interface Step {
  clean: boolean;
  /** JUnit has finished or been stopped, so that any tests left need another launch. */
  isOver: boolean;
  /** After the first step, the ids that will run, in order. */
  planned: string[];
  /** Of a test, or of a class or method whose tests could not start. Empty if JUnit did not get as far as saying. */
  id: string;
  name: string;
  verdict: (typeof VERDICTS)[number];
  /** What stands with no verdict. */
  ending: Ending;
  fault: Fault;
}

function readStep(reply: Reader): Step {
  const { flag, list, number, text } = reply;
  const head = { clean: flag(), isOver: flag(), planned: list(text), id: text(), name: text() };
  const verdict = VERDICTS[number()];
  if (!verdict) throw garbled();
  return { ...head, verdict, ending: readEnding(reply), fault: readFault(reply) };
}

export function step(cpuMs: number): Message<Step> {
  return { fields: ['step'], ...limitsOfTest(cpuMs + FRAMEWORK_CPU_MS), read: readStep };
}

export function launch(
  handle: number,
  engines: readonly string[],
  ids: readonly string[] | null,
  files: readonly SourceFile[],
  cpuMs: number,
): Message<Step> {
  const selection = ids ? [1, ids] : [0];
  return {
    ...step(cpuMs),
    fields: ['launch', handle, engines, ...selection, ...fileFields(files), cpuMs + OVERHEAD_MS],
  };
}
