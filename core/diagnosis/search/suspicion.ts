import { type Edit, lineAt, type Program, statementAt } from '../../program/index.js';

import { hunksBetween } from './hunks.js';

/** Code that no failing test reaches can still matter once another edit leads there. */
const UNREACHED = 0.15;

/** Rates an edit by how much its statement runs in failing tests rather than passing ones (the Ochiai measure). */
export function suspicionFrom(program: Program, covered: number[][], failing: boolean[]): (edit: Edit) => number {
  const lineSets = covered.map((lines) => new Set(lines));
  const failures = failing.filter(Boolean).length;
  const ofLine = (line: number): number => {
    const reached = lineSets.filter((lines) => lines.has(line)).length;
    const reachedFailing = lineSets.filter((lines, test) => failing[test] && lines.has(line)).length;
    return reachedFailing === 0 ? UNREACHED : 0.4 + (0.6 * reachedFailing) / Math.sqrt(failures * reached);
  };
  const known = new Map<number, number>();
  const at = (position: number): number => {
    let suspicion = known.get(position);
    if (suspicion === undefined) {
      const statement = statementAt(program, { start: position, end: position });
      suspicion = statement && statement.kind !== 'declaration' ? ofLine(lineAt(program.source, statement.start)) : 1;
      known.set(position, suspicion);
    }
    return suspicion;
  };
  if (covered.every(({ length }) => length === 0)) return () => 1;
  return ({ pieces }) => Math.max(...pieces.map(({ start }) => at(start)));
}

/** Edits away from the changed lines were all open to the student's own program too, and have been tried there. */
const UNCHANGED = 0.12;

/** Rates the edits of a program that has been changed already by whether they touch those changes. */
export function nearChanges({ source }: Program, original: string): (edit: Edit) => number {
  const lineStart = (line: number): number => source.split('\n', line).join('\n').length;
  const spans = hunksBetween(source, original).map(({ at, removed }) => ({
    start: lineStart(at),
    end: lineStart(at + removed.length + 1),
  }));
  return ({ pieces }) =>
    pieces.some(({ start }) => spans.some((span) => span.start <= start && start <= span.end)) ? 1 : UNCHANGED;
}
