import { createPatch } from 'diff';
import { codeBlock, InputError, type Reply, say, text } from '../../common/index.js';
import { maxEditLength } from '../../diagnosis/index.js';
import { diagnosedFile, inFile } from '../../hints/index.js';
import { hintingHash } from '../../problem/index.js';
import {
  selectOptionalDiagnosis,
  selectOptionalTicket,
  selectProblem,
  selectStudent,
  selectSubmission,
  updateClaim,
} from '../../store/index.js';
import type { Desk } from './desk.js';

function showFix({ store }: Desk, submissionId: number): Reply {
  const { problemId, files } = selectSubmission(store, submissionId);
  const { problem } = selectProblem(store, problemId);
  const diagnosis = selectOptionalDiagnosis(store, submissionId, hintingHash(problem));
  if (!diagnosis) return say('The problem has changed since this was sent, so I have no checked fix to show.');
  if (!diagnosis.repair || diagnosis.repair.step.doubtful)
    return say('I found no fix that I would suggest for this program.');
  const { fix, step } = diagnosis.repair;
  const { code, diagnosis: named } = diagnosedFile(problem, files, diagnosis);
  const [from, to] = [`${code.trimEnd()}\n`, `${(fix ?? step.code).trimEnd()}\n`];
  const patch = createPatch('', from, to, '', '', { maxEditLength: maxEditLength(from, to) });
  return [
    text(fix === null ? 'I found no whole fix, only this step.' : 'The whole fix, which passes every test:'),
    ...inFile(named.file),
    patch === undefined
      ? codeBlock(to.trimEnd(), problem.language)
      : codeBlock(patch.slice(Math.max(0, patch.indexOf('@@'))).trimEnd(), 'diff'),
  ];
}

/** Takes a student's call, unless a colleague has. Either way the reply, which is for this TA alone, has the fix. */
export function claim(desk: Desk, ticketId: number): { claimedBy: string; reply: Reply } {
  const { store, by, now } = desk;
  const ticket = selectOptionalTicket(store, ticketId);
  if (!ticket) throw new InputError("That call is no longer kept: the student's data has been erased or has expired.");
  updateClaim(store, ticketId, by, now());
  const claimedBy = ticket.claimedBy ?? by;
  const { name } = selectStudent(store, selectSubmission(store, ticket.submissionId).studentId);
  const status =
    claimedBy === by
      ? say('It is yours. Please get in touch with ', { code: name, account: true }, '.')
      : say(`${claimedBy} has already claimed this.`);
  return { claimedBy, reply: [...status, ...showFix(desk, ticket.submissionId)] };
}
