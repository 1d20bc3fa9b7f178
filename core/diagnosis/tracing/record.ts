import { splitOutcome } from '../../../sandboxes/outcome.js';
import { dropPrompts, markedLike } from '../../../sandboxes/prompts.js';
import type { Input, Run } from '../../../sandboxes/sandbox.js';
import { type Problem, printedBy } from '../../problem/index.js';
import { type Node, type Program, tryParse } from '../../program/index.js';
import type { RepairTask } from '../search/task.js';
import { instrument } from './instrument.js';
import { readLog } from './read-log.js';
import type { Moment, Recording } from './trace.js';

/** A run that crashed, and whose trace was cut this deep in calls, ran out of stack. */
const RUNAWAY_DEPTH = 100;

/** What a recording needs of a task. */
export type Stage = Pick<RepairTask, 'sandbox' | 'problem'>;

export interface RecordingOptions {
  /** Expressions of the program whose every value is wanted. One that is not `isWatchable` gives none. */
  watch?: readonly Node[];
  /** What the program did on this input without probes. A recording that differs from it is discarded. */
  run?: Run;
}

function outputOf({ output, printed }: Run, input: Input): string {
  if (input.kind !== 'call') return input.written || input.status ? splitOutcome(output).printed : output;
  return input.prints && output.startsWith('"') ? printedBy(output) : (printed ?? '');
}

function headersOf({ language, settings: { files } }: Problem): Program[] {
  const headers = language === 'cpp' ? (files ?? []).filter(({ name }) => /\.h(h|pp|xx)?$/i.test(name)) : [];
  return headers.flatMap(({ text }) => tryParse(language, text) ?? []);
}

/** A run that is killed loses what it had not flushed, so one of the two may have printed more. */
function isFaithful({ ending, moments }: Recording, traced: Run, real: Run, input: Input): boolean {
  if (real.ending === 'finished') return ending === 'finished' && traced.output === real.output;
  const [mine, theirs] = [outputOf(traced, input), outputOf(real, input)];
  if (!mine.startsWith(theirs) && !theirs.startsWith(mine)) return false;
  const kindOf = ({ error }: Run) => error?.message.split(':', 1)[0];
  if (ending !== 'cut') return ending === real.ending && kindOf(traced) === kindOf(real);
  return real.ending !== 'crashed' || (moments.at(-1)?.depth ?? 0) >= RUNAWAY_DEPTH;
}

/** The probes count bytes. */
function countCharacters(moments: Moment[], output: string): void {
  const bytes = Buffer.from(output);
  const offsets = new Set(moments.flatMap(({ printed, printedAfter = 0 }) => [printed, printedAfter]));
  const lengths = new Map<number | undefined, number>();
  let [counted, length] = [0, 0];
  for (const offset of [...offsets].sort((a, b) => a - b)) {
    length += bytes.toString('utf8', counted, offset).length;
    lengths.set(offset, length);
    counted = offset;
  }
  for (const moment of moments) {
    moment.printed = lengths.get(moment.printed) ?? 0;
    if (moment.printedAfter) moment.printedAfter = lengths.get(moment.printedAfter) ?? 0;
  }
}

function leaveOutPrompts(recording: Recording): void {
  const { output, moments } = recording;
  const without = (length: number): number => dropPrompts(output.slice(0, length)).length;
  for (const moment of moments) {
    moment.printed = without(moment.printed);
    if (moment.printedAfter) moment.printedAfter = without(moment.printedAfter);
  }
  recording.output = dropPrompts(output);
}

/**
 * Runs a copy of the program with probes in it. The input must be one that the student may see. Null if the copy does
 * not compile, or does not behave as the program did.
 */
export async function record(
  { sandbox, problem }: Stage,
  program: Program,
  input: Input,
  { watch = [], run }: RecordingOptions = {},
): Promise<Recording | null> {
  if (program.hasErrors) return null;
  const probes = instrument(program, watch, headersOf(problem));
  const { quietPrompts } = problem.settings;
  const source = quietPrompts ? markedLike(program.source, probes.source) : probes.source;
  const probed = await sandbox.trace(source, input, problem.settings);
  if (!probed) return null;
  const { moments, isFull } = readLog(probed.log, probes);
  const recording: Recording = {
    moments,
    ending: isFull ? 'cut' : probed.run.ending,
    output: outputOf(probed.run, input),
  };
  countCharacters(moments, recording.output);
  if (quietPrompts) leaveOutPrompts(recording);
  const traced = quietPrompts ? { ...probed.run, output: dropPrompts(probed.run.output) } : probed.run;
  return !run || isFaithful(recording, traced, run, input) ? recording : null;
}
