/** What the students send: real wrong programs, and now and then one that only burns resources. */

import { InputError, seededRandom, unixLines } from '../../core/common/index.js';
import { AnyTrial } from '../../core/course/index.js';
import { joinFiles, requireProblem, type SubmittedFiles, singleFile } from '../../core/problem/index.js';
import { type Store, type StoredProblem, selectListings, selectProblem } from '../../core/store/index.js';
import type { Language } from '../../sandboxes/sandbox.js';
import { readRows } from '../rows.js';

const HOSTILE_ONE_IN = 20;
const HARMS = ['endless loop', 'output flood', 'memory hog'] as const;
type Harm = (typeof HARMS)[number];

export interface Program {
  /** The trial's. */
  id: string;
  stored: StoredProblem;
  files: SubmittedFiles;
  /** `hostile`, `unit tests`, or else its language. */
  kind: string;
}

const C: Record<Harm, string> = {
  'endless loop': 'for (;;) {}',
  'output flood': 'for (;;) puts("spam spam spam spam");',
  'memory hog':
    'for (;;) { char *p = (char *)malloc(1 << 20); if (!p) return 1; memset(p, 1, 1 << 20); puts(p + 9 * (*p = 0)); }',
};
const JAVA: Record<Harm, string> = {
  'endless loop': 'while (Math.abs(1) > 0) {}',
  'output flood': 'while (Math.abs(1) > 0) System.out.println("spam spam spam spam");',
  'memory hog': 'java.util.List<int[]> hog = new java.util.ArrayList<>(); while (hog.add(new int[1 << 18])) {}',
};
const PYTHON: Record<Harm, string> = {
  'endless loop': 'while True: pass',
  'output flood': 'while True: print("spam spam spam spam")',
  'memory hog': 'hog = []\nwhile True: hog.append("x" * 2**20)',
};

/** It does its harm on every test. The sandbox's limits are what bound it. */
function hostile(language: Language, code: string, harm: Harm): string {
  if (language === 'python') return `${code}\n${PYTHON[harm]}`;
  if (language === 'java') return code.replace(/\)\s*\{/, `) {\n${JAVA[harm]}`);
  const headers = ['stdio', 'stdlib', 'string'].map((name) => `#include <${name}.h>\n`).join('');
  return `${headers}int main(void) {\n${C[harm]}\nreturn 0;\n}`;
}

function readTrials(path: string) {
  return readRows(path, AnyTrial).map(({ id, problem, code = '', files: [first, ...others] = [] }, place) => {
    const files: SubmittedFiles = first ? [first, ...others] : singleFile(unixLines(code));
    return { id: String(id), problem, files, place };
  });
}

/** The files take turns. No two programs are the same, so that none is answered from the cache. */
export function choosePrograms(store: Store, paths: string[], count: number): Program[] {
  const mixed = paths.flatMap(readTrials).toSorted((a, b) => a.place - b.place);
  const distinct = new Map(mixed.map((trial) => [joinFiles(trial.files).trim(), trial]));
  distinct.delete('');
  if (distinct.size < count)
    throw new InputError(`There are only ${distinct.size} different programs. Give more trials.`);
  const listings = selectListings(store);
  const problems = new Map(listings.map(({ id, problemId }) => [id, selectProblem(store, problemId)]));

  // They stand in for a real program at random, or they would always come from the same file.
  const random = seededRandom(5);
  return [...distinct.values()].slice(0, count).map(({ id, problem, files }) => {
    const stored = problems.get(requireProblem(listings, problem).id) as StoredProblem;
    const { language, suites } = stored.problem;
    if (suites) return { id, stored, files, kind: 'unit tests' };
    if (random.integer(1, HOSTILE_ONE_IN) > 1) return { id, stored, files, kind: language };
    return { id, stored, files: singleFile(hostile(language, files[0].text, random.pick(HARMS))), kind: 'hostile' };
  });
}
