import { cpSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, parse } from 'node:path';
import { hashOf } from '../common/index.js';
import type { Problem } from '../problem/index.js';
import {
  modelsFolder,
  openStore,
  replaceHistory,
  replacePending,
  selectListings,
  selectProblem,
  transaction,
  upsertProblem,
} from '../store/index.js';
import { assemble } from './prepare.js';
import { readCourse } from './read-course.js';

const EXAMPLES = dirname(createRequire(import.meta.url).resolve('#root/examples/README.md'));

export const EXAMPLE_COURSE = join(EXAMPLES, 'course');
export const EXAMPLE_MODELS = join(EXAMPLES, 'models');

/** A data folder for the example course under `data`, so that it never mixes with a real one. */
export const demoFolder = (data: string): string => join(data, 'demo');

/** An import measures the limit. This one is ample for every example, on a slow machine too. */
const CPU_MS = 1000;

/**
 * The example problems, with nothing run, and so without those whose unit tests only a framework can list. That is safe for these alone: their tests prove that each reference passes,
 * and that each `expect` is written as the sandbox would write it.
 */
export function exampleProblems(): Problem[] {
  const { problems } = readCourse(EXAMPLE_COURSE, { problems: [], history: false });
  return problems
    .filter(({ suite }) => !suite)
    .map((source) => {
      const { flags, prelude, tests } = source;
      return assemble(source, { settings: { flags, prelude, cpuMs: CPU_MS }, tests });
    });
}

/**
 * Puts the example problems and their models in a data folder at once. History is left out, since it would have to be
 * graded. A problem that is there already keeps what the example class has given it.
 */
export function storeExamples(data: string): void {
  const store = openStore(data, undefined, { create: true });
  try {
    transaction(store, () => {
      const stored = selectListings(store).map(({ problemId }) => hashOf(selectProblem(store, problemId).problem));
      for (const problem of exampleProblems().filter((each) => !stored.includes(hashOf(each)))) {
        const problemId = upsertProblem(store, { problem, sourceHash: '', contentHash: hashOf(problem) });
        replaceHistory(store, problemId, []);
        replacePending(store, problemId, []);
      }
    });
    cpSync(EXAMPLE_MODELS, modelsFolder(store), { recursive: true });
  } finally {
    store.db.close();
  }
}

export interface WrongProgram {
  problem: string;
  /** What is wrong with it: `two-bugs`. */
  name: string;
  path: string;
}

/** The example course's programs to ask about, by default for the problems that open at once. */
export function wrongPrograms(ids = exampleProblems().map(({ id }) => id)): WrongProgram[] {
  const root = join(EXAMPLES, 'wrong');
  return readdirSync(root, { recursive: true, encoding: 'utf8' })
    .sort()
    .map((path) => ({ problem: parse(path).dir, name: parse(path).name, path: join(root, path) }))
    .filter(({ problem, name }) => ids.includes(problem) && !name.startsWith('.'));
}

/** Gives the example course's data folder, ready to be served. */
export function prepareDemo(data: string): string {
  storeExamples(demoFolder(data));
  return demoFolder(data);
}
