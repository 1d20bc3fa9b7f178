/** One submission as an example of its group: whole for staff, or nameless for a lecture. */
import type { SourceFile } from '../../../sandboxes/sandbox.js';
import { type Diagnosis, explainDiagnostic } from '../../diagnosis/index.js';
import { describeMistake, diagnosedFile, type Ladder, ladderOf } from '../../hints/index.js';
import { hintingHash, type Mask, type Problem, type SubmittedFiles } from '../../problem/index.js';
import {
  type Store,
  selectNamesOf,
  selectOptionalDiagnosis,
  selectOptionalMarked,
  selectOptionalThread,
  selectProblem,
  selectSubmission,
  selectWordings,
  type Thread,
} from '../../store/index.js';
import { annotated, isVetoed } from '../../tutor/index.js';
import { veilOver } from './nameless.js';

/** It holds nothing of the author but what the code does. */
export interface Specimen {
  id: number;
  problem: string;
  /** The name of its mistake, if it has one. */
  summary: string | null;
  mask: Mask | null;
  /** The one that the ladder speaks of comes first. */
  files: SourceFile[];
  /** Of the first file: where the hint points, or the compiler. */
  line: number | null;
  /** Null once its diagnosis has been deleted, or the problem's tests have changed. */
  ladder: Ladder | null;
  /** Staff have marked its hint as wrong since it was made. */
  isVetoed: boolean;
}

function lineOf({ language }: Problem, code: string, { grade, finding }: Diagnosis): number | null {
  const error = grade.mask === null ? grade.diagnostics.find(({ file }) => file === undefined) : undefined;
  return finding?.place.line ?? (error ? explainDiagnostic(language, error, code).line : null);
}

function load(store: Store, id: number) {
  const thread = selectOptionalThread(store, id);
  const marked = thread && selectOptionalMarked(store, id);
  if (!thread || !marked) return undefined;
  const stored = selectProblem(store, thread.problemId);
  const { problem } = stored;
  const summary = marked.mistake === null ? null : describeMistake(marked.mistake, selectWordings(store));
  const { files, submittedAt } = selectSubmission(store, id);
  const diagnosis = selectOptionalDiagnosis(store, id, hintingHash(problem));
  const noted = diagnosis && annotated(store, stored, files, diagnosis);
  const vetoed = diagnosis !== undefined && isVetoed(store, thread.problemId, diagnosedFile(problem, files, diagnosis));
  const about = { id, problem: problem.id, summary, mask: marked.mask, isVetoed: vetoed };
  return { thread, problem, about, files, submittedAt, diagnosis: noted };
}

function shown(problem: Problem, files: SubmittedFiles, diagnosis: Diagnosis | undefined) {
  if (!diagnosis) return { files: [...files], line: null, ladder: null };
  const main = diagnosedFile(problem, files, diagnosis);
  const isMain = ({ name }: SourceFile) => Number(name === main.diagnosis.file);
  return {
    files: files.toSorted((a, b) => isMain(b) - isMain(a)),
    line: lineOf(problem, main.code, diagnosis),
    ladder: ladderOf(main.problem, main.code, main.diagnosis),
  };
}

/** Nothing if the submission is another course's, was erased, or was never run. */
export function exampleFor(store: Store, id: number): (Specimen & { thread: Thread; at: number }) | undefined {
  const found = load(store, id);
  if (!found) return undefined;
  const { about, thread, submittedAt, problem, files, diagnosis } = found;
  return { ...about, ...shown(problem, files, diagnosis), thread, at: submittedAt };
}

/** With no comments, names, ids or emails, and without the whole fix or the trace, which only staff may see. */
export function exampleForLecture(store: Store, id: number): Specimen | undefined {
  const found = load(store, id);
  if (!found) return undefined;
  const { about, thread, problem, files } = found;
  const diagnosis = about.isVetoed ? undefined : found.diagnosis;
  const veil = veilOver(files, selectNamesOf(store, thread.studentId), problem);
  // The ladder quotes lines of the program and of its step, so it is worded from the veiled ones.
  const hide = ({ name, text }: SourceFile): SourceFile => ({ name, text: veil.code(text) });
  const veiled: SubmittedFiles = [hide(files[0]), ...files.slice(1).map(hide)];
  const repair = diagnosis?.repair ?? null;
  const step = repair && { ...repair, step: { ...repair.step, code: veil.code(repair.step.code) } };
  const { ladder, ...rest } = shown(problem, veiled, diagnosis && { ...diagnosis, repair: step });
  const rungs = ladder?.rungs.map(({ level, reply }) => ({ level, reply: veil.reply(reply) })) ?? [];
  return {
    ...about,
    line: rest.line,
    files: rest.files.map(({ name, text }) => ({ name: veil.text(name), text })),
    ladder: ladder && { ...ladder, rungs, fix: null, replay: undefined },
  };
}
