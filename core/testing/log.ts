/** Rows for tests of what staff read, written with nothing run. */

import type { Level } from '../common/level.js';
import type { Outcome } from '../hints/preview.js';
import type { Mask } from '../problem/problem.js';
import { singleFile } from '../problem/submission.js';
import { insertHint } from '../store/hints.js';
import { upsertMask } from '../store/masks.js';
import { selectProblem, upsertProblem } from '../store/problems.js';
import type { Store } from '../store/store.js';
import { enrolStudent } from '../store/students.js';
import { insertSubmission } from '../store/submissions.js';
import { openSuite } from '../store/suites.js';

/** It has a test for each of `inputs`. Adding it again changes its tests. */
export function addProblem(store: Store, id: string, inputs: string[] = []): number {
  const tests = inputs.map((text) => ({
    name: text,
    public: true,
    input: { kind: 'stdin' as const, text },
    expected: '',
  }));
  const settings = { flags: [], prelude: '', cpuMs: 1000 };
  const about = { id, title: id, aliases: [], statement: '', reference: '', forbid: [], tests };
  const problem = { ...about, language: 'python' as const, compare: 'lines' as const, settings };
  return upsertProblem(store, { problem, sourceHash: '', contentHash: id });
}

export interface Sent {
  student: string;
  problemId: number;
  at: number;
  mask: Mask | null;
  /** The rungs shown for it, all at that moment. */
  levels: Level[];
  channel?: string;
  code?: string;
  outcome?: Outcome;
  mistake?: string;
}

export function addSubmission(store: Store, sent: Sent): number {
  const { problemId, at, channel = 'help', code = `pass # ${at}`, mask, outcome = null, mistake = null } = sent;
  const about = { studentId: enrolStudent(store, sent.student), problemId, channel };
  const submissionId = insertSubmission(store, { ...about, files: singleFile(code), submittedAt: at });
  const suiteId = openSuite(store, selectProblem(store, problemId));
  upsertMask(store, submissionId, { mask, outcome, mistake, suiteId });
  for (const level of sent.levels) {
    insertHint(store, { ...about, requestId: null, submissionId, level, kind: 'new', text: level, deliveredAt: at });
  }
  return submissionId;
}
