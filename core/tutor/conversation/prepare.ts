/** From what a student sent to the files that are run. */
import type { SourceFile } from '../../../sandboxes/sandbox.js';
import type { Problem, SubmittedFiles } from '../../problem/index.js';
import { type Draft, selectConversations, selectProblem, selectSubmission } from '../../store/index.js';
import { type Arrangement, arrange } from '../files/arrange.js';
import { matchFiles, settle } from '../files/match.js';
import { areFiles, arrangePasted } from '../files/pasted.js';
import { PROJECT_LIMITS } from '../files/project.js';
import { slotsOf } from '../files/slots.js';
import type { Visit } from './visit.js';

/** A program as it came. */
export type Sent = Pick<Draft, 'verbatim' | 'notes' | 'blocks'> & { files: SubmittedFiles };

/** The student's latest submission to a problem, or no files. */
export function lastFiles({ store, studentId, turn }: Visit, problemId: number): readonly SourceFile[] {
  const waiting = turn.waiting.get(problemId);
  if (waiting) return waiting.files;
  const latest = selectConversations(store, studentId).find((each) => each.problemId === problemId);
  return latest?.submissionId ? selectSubmission(store, latest.submissionId).files : [];
}

/** Whether a paste's blocks are files depends on the problem, which may be named only later. */
function asFiles({ blocks, ...sent }: Sent, problem: Problem, last: readonly SourceFile[]): Sent {
  return blocks && areFiles(blocks.files, problem, last) ? blocks : sent;
}

/** The program as it is run, and all that the student is told of how it differs from what they sent. */
export function prepare(sent: Sent, problem: Problem, last: readonly SourceFile[] = []): Arrangement {
  const { files, verbatim, notes = [] } = asFiles(sent, problem, last);
  const arranged = (verbatim ? arrange : arrangePasted)(files, problem, last);
  return 'refusal' in arranged ? arranged : { ...arranged, notes: [...notes, ...arranged.notes] };
}

/** The code that was kept, if `typed` answers the question of which file was meant. */
export function withFileChosen(visit: Visit, problemId: number, kept: Sent, typed: string): Sent | undefined {
  const { problem } = selectProblem(visit.store, problemId);
  const last = lastFiles(visit, problemId);
  const sent = asFiles(kept, problem, last);
  if (sent.files.length > PROJECT_LIMITS.sources) return undefined;
  const match = matchFiles(sent.files, slotsOf(problem, last), problem);
  const [first, ...others] =
    ('slots' in match && settle(sent.files, match, typed.replace(/^[\s*`]+|[\s*`]+$/g, ''))) || [];
  return first && { ...sent, files: [first, ...others] };
}
