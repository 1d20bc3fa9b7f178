import type { Problem } from '../../course/problem.js';
import { type Program, parse, parseIfSound } from '../../syntax/program.js';
import type { Routine } from '../../syntax/statements.js';
import { fingerprint, shapeOf } from './fingerprint.js';

/** A problem's correct programs, indexed routine by routine. The reference is the first. */
export interface Library {
  programs: string[];
  routines: { program: number; position: number; name: string; size: number; authors: number }[];
  /** For each feature of a fingerprint, the routines that have it. */
  postings: Record<number, number[]>;
}

export interface Peer {
  program: Program;
  routine: Routine;
}

export function buildLibrary(problem: Problem, correct: readonly string[]): Library {
  const library: Library = { programs: [], routines: [], postings: {} };
  const byShape = new Map<string, Library['routines'][number]>();
  for (const source of [problem.reference, ...correct]) {
    const program = parseIfSound(problem.language, source);
    if (!program) continue;
    const before = library.routines.length;
    program.routines.forEach((routine, position) => {
      const shape = `${routine.name} ${shapeOf(program, routine.node)}`;
      const known = byShape.get(shape);
      if (known) {
        known.authors++;
        return;
      }
      const features = fingerprint(program, routine);
      for (const feature of features) {
        library.postings[feature] ??= [];
        library.postings[feature].push(library.routines.length);
      }
      const entry = {
        program: library.programs.length,
        position,
        name: routine.name,
        size: features.length,
        authors: 1,
      };
      library.routines.push(entry);
      byShape.set(shape, entry);
    });
    if (library.routines.length > before) library.programs.push(program.source);
  }
  return library;
}

/** Enough for the peers of many requests; a parsed program takes some 100 kB. */
const MAX_PARSED = 600;
const parsed = new Map<string, Program>();

function parsePeer({ language }: Program, source: string): Program {
  const program = parsed.get(language + source) ?? parse(language, source);
  parsed.delete(language + source);
  parsed.set(language + source, program);
  if (parsed.size > MAX_PARSED) parsed.delete(parsed.keys().next().value as string);
  return program;
}

/** The correct routines most like the student's. One that the tests call by name is compared with its namesakes. */
export function nearestPeers(
  library: Library,
  student: Program,
  routine: Routine,
  count: number,
  byName: boolean,
): Peer[] {
  const features = fingerprint(student, routine);
  const shared = new Uint16Array(library.routines.length);
  for (const feature of features)
    for (const id of library.postings[feature] ?? []) shared[id] = (shared[id] as number) + 1;
  return library.routines
    .map((entry, id) => ({ entry, similarity: (2 * (shared[id] as number)) / (features.length + entry.size || 1) }))
    .filter(({ entry }) => !byName || entry.name === routine.name)
    .sort((a, b) => b.similarity - a.similarity || b.entry.authors - a.entry.authors)
    .slice(0, count)
    .map(({ entry }) => {
      const program = parsePeer(student, library.programs[entry.program] as string);
      return { program, routine: program.routines[entry.position] as Routine };
    });
}
