/** The one recording of the student's own program that the values shown and the explanation share. */
import { descendants, lineAt, type Node, type Program } from '../../program/index.js';
import type { Diagnosis } from '../diagnosis.js';
import { type Example, exampleOf } from '../showing/example.js';
import { isWatchable } from './expressions.js';
import { enclosing, statementAbove } from './lines.js';
import { record, type Stage } from './record.js';
import type { Recording } from './trace.js';

/** A step that changes many lines would otherwise fill the log with their values. */
const MAX_WATCHED = 80;

const recordings = new WeakMap<Program, Map<string, Promise<Recording | null>>>();

/** Every expression that begins on one of the lines and can be watched, however small, in the order of the lines. */
export function expressionsOn(program: Program, lines: readonly number[]): Node[] {
  const nodes = descendants(program.root).map((node) => ({ node, line: lineAt(program.source, node.start) }));
  const found = [...new Set(lines)].flatMap((wanted) => nodes.filter(({ line }) => line === wanted));
  return found.flatMap(({ node }) => (isWatchable(program, node) ? node : [])).slice(0, MAX_WATCHED);
}

/** The lines of the statement on a line, without its bodies, and then of the tests around it. */
function linesAround(program: Program, line: number): number[] {
  const heads = enclosing(program, line).map(({ start, end, condition, bodies }) => {
    const first = lineAt(program.source, condition?.start ?? start);
    const last = lineAt(program.source, condition?.end ?? (bodies.length > 0 ? start : end));
    return Array.from({ length: last - first + 1 }, (_, i) => first + i);
  });
  return heads.flat();
}

function linesOfInterest(program: Program, { finding, repair }: Diagnosis, { run }: Example): number[] {
  const crash = [run.error?.line ?? [], finding?.evidence?.kind === 'crash' ? finding.evidence.line : []].flat();
  const own = [...(finding ? [finding.place.line] : []), ...crash];
  const changed = repair?.step.changes.map(({ line }) => line) ?? [];
  const previous = own
    .flatMap((line) => statementAbove(program, line) ?? [])
    .map(({ start }) => lineAt(program.source, start));
  return [...own, ...changed, ...[...own, ...previous].flatMap((line) => linesAround(program, line))];
}

/** The program on the diagnosis's example, watching the lines of the finding, its crash and the step. It is run once. */
export function recordExample(stage: Stage, program: Program, diagnosis: Diagnosis): Promise<Recording | null> {
  const example = exampleOf(diagnosis);
  if (!example) return Promise.resolve(null);
  const lines = linesOfInterest(program, diagnosis, example);
  const key = JSON.stringify([example.input, lines]);
  const known = recordings.get(program) ?? new Map<string, Promise<Recording | null>>();
  const recording =
    known.get(key) ?? record(stage, program, example.input, { watch: expressionsOn(program, lines), run: example.run });
  recordings.set(program, known.set(key, recording));
  return recording;
}
