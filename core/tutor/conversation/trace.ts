/** Show what happened: more of a run than `location` has room for. It moves nobody on the ladder. */
import { showWhatHappened } from '../../hints/index.js';
import { insertHint, type StoredHint, selectProblem } from '../../store/index.js';
import { permitted } from './permitted.js';
import { diagnosedAs } from './submit.js';
import { type PendingAnswer, rulesFor, type Visit } from './visit.js';

/** A submission, and a rung that its student has been shown of it. */
type Reached = Pick<StoredHint, 'problemId' | 'submissionId' | 'level'>;

/** Nothing below `location`, whether the student or the cap is, and nothing if there is no trace. */
export function showTrace(visit: Visit, { problemId, submissionId, level }: Reached): PendingAnswer | undefined {
  const { store, request, studentId, channel, now } = visit;
  const rules = rulesFor(visit, problemId);
  if (level === 'tests' || rules.cap.value === 'tests' || rules.cap.value === 'off') return undefined;
  const { problem } = selectProblem(store, problemId);
  const diagnosed = diagnosedAs(visit, submissionId, problem);
  if (!diagnosed) return undefined;
  const code = diagnosed.files[0].text;
  const { diagnosis } = diagnosed;
  const reply = showWhatHappened(permitted(diagnosis, rules));
  if (reply.length === 0) return undefined;
  const hint = { requestId: request.id, studentId, problemId, submissionId, channel, level: 'location' } as const;
  return {
    answer: { problem: problem.id, code, mask: diagnosis.grade.mask, level: hint.level, reply, buttons: [] },
    spend: (text) => insertHint(store, { ...hint, kind: 'again', text, deliveredAt: now() }),
  };
}
