/** The edits that trials' authors went on to make. They are by students whom no model has read. */
import { z } from 'zod';
import { InputError } from '../core/common/index.js';
import { createSandboxPool, Trial } from '../core/course/index.js';
import { grade, type Mask, requireProblem } from '../core/problem/index.js';
import { loadLanguage, parseIfSound, type Transcript, transcribe } from '../core/program/index.js';
import { type Store, type StoredProblem, selectListings, selectProblem } from '../core/store/index.js';
import { inTurn } from './measure.js';
import { readRows } from './rows.js';

export interface Version {
  transcript: Transcript;
  mask: Mask;
}

export interface NextEdit {
  stored: StoredProblem;
  before: Version;
  after: Version;
}

const TrialWithNext = Trial.extend({ next: z.string().optional() });

/** Those in which both programs compile and the second differs from the first. */
export async function readNextEdits(store: Store, path: string, limit?: number): Promise<NextEdit[]> {
  const trials = readRows(path, TrialWithNext).slice(0, limit);
  const [listings, pool] = [selectListings(store), createSandboxPool()];

  async function versionOf({ problem }: StoredProblem, code: string): Promise<Version | null> {
    await loadLanguage(problem.language);
    const program = parseIfSound(problem.language, code);
    const graded = program && (await pool.use(problem.language, (sandbox) => grade(sandbox, problem, program.source)));
    return program && graded?.mask ? { transcript: transcribe(program), mask: graded.mask } : null;
  }

  const edits = await inTurn(trials, async ({ problem, code, next }) => {
    if (next === undefined) return [];
    const stored = selectProblem(store, requireProblem(listings, problem).problemId);
    const [before, after] = [await versionOf(stored, code), await versionOf(stored, next)];
    const differs = before && after && before.transcript.symbols.join() !== after.transcript.symbols.join();
    return differs ? [{ stored, before, after }] : [];
  }).finally(() => pool.close());
  if (edits.flat().length === 0) throw new InputError(`No trial of ${path} has a \`next\` program that compiles.`);
  return edits.flat();
}
