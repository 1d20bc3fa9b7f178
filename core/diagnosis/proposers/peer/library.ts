import { LRUCache } from 'lru-cache';
import type { Problem } from '../../../problem/index.js';
import { type Program, parse, parseIfSound, type Routine } from '../../../program/index.js';
import { referenceFilesOf } from '../../files/context.js';
import { fingerprint, shapeOf } from './fingerprint.js';

/** A problem's correct programs, indexed routine by routine. The reference's files come first. */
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

/** What a library needs of one program. Null if the parser cannot follow it. */
type Outline = { source: string; routines: { name: string; shape: string; features: number[] }[] } | null;

export function outlineOf({ language }: Problem, source: string): Outline {
  const program = parseIfSound(language, source);
  if (!program) return null;
  const routines = program.routines.map((routine) => ({
    name: routine.name,
    shape: `${routine.name} ${shapeOf(program, routine.node)}`,
    features: fingerprint(program, routine),
  }));
  return { source: program.source, routines };
}

export function libraryOf(outlines: readonly Outline[]): Library {
  const library: Library = { programs: [], routines: [], postings: {} };
  const byShape = new Map<string, Library['routines'][number]>();
  for (const outline of outlines) {
    if (!outline) continue;
    const before = library.routines.length;
    outline.routines.forEach(({ name, shape, features }, position) => {
      const known = byShape.get(shape);
      if (known) {
        known.authors++;
        return;
      }
      for (const feature of features) {
        library.postings[feature] ??= [];
        library.postings[feature].push(library.routines.length);
      }
      const entry = { program: library.programs.length, position, name, size: features.length, authors: 1 };
      library.routines.push(entry);
      byShape.set(shape, entry);
    });
    if (library.routines.length > before) library.programs.push(outline.source);
  }
  return library;
}

export function buildLibrary(problem: Problem, correct: readonly string[]): Library {
  const references = referenceFilesOf(problem).map(({ text }) => text);
  return libraryOf([...references, ...correct].map((source) => outlineOf(problem, source)));
}

/** Enough for the peers of a few requests. One takes a millisecond to parse again, and some 100 kB to keep. */
const MAX_PARSED = 120;
const parsed = new LRUCache<string, Program>({ max: MAX_PARSED });

function parsePeer({ language }: Program, source: string): Program {
  const program = parsed.get(language + source) ?? parse(language, source);
  parsed.set(language + source, program);
  return program;
}

/** For each of the library's routines, the share of features that it and a fingerprint have in common. */
export function similarities({ routines, postings }: Library, features: readonly number[]): number[] {
  const shared = new Uint16Array(routines.length);
  for (const feature of features) for (const id of postings[feature] ?? []) shared[id] = (shared[id] as number) + 1;
  return routines.map(({ size }, id) => (2 * (shared[id] as number)) / (features.length + size || 1));
}

/** The correct routines most like the student's. One that the tests call by name is compared with its namesakes. */
export function nearestPeers(
  library: Library,
  student: Program,
  routine: Routine,
  count: number,
  byName: boolean,
): Peer[] {
  return similarities(library, fingerprint(student, routine))
    .map((similarity, id) => ({ entry: library.routines[id] as Library['routines'][number], similarity }))
    .filter(({ entry }) => !byName || entry.name === routine.name)
    .sort((a, b) => b.similarity - a.similarity || b.entry.authors - a.entry.authors)
    .slice(0, count)
    .map(({ entry }) => {
      const program = parsePeer(student, library.programs[entry.program] as string);
      return { program, routine: program.routines[entry.position] as Routine };
    });
}
