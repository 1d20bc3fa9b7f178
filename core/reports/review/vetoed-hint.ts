import { hashOf } from '../../common/index.js';
import { diagnosedFile } from '../../hints/index.js';
import { hintingHash } from '../../problem/index.js';
import {
  type Store,
  selectOptionalDiagnosis,
  selectOptionalKeyedHint,
  selectProblem,
  selectSubmission,
  selectVetoedKeys,
  type Veto,
} from '../../store/index.js';

/** The hint that a veto was made from, and its program. Nothing once that has expired or been erased. */
export function vetoedHint(store: Store, { hintId, problemId }: Veto) {
  const hint = hintId === null ? undefined : selectOptionalKeyedHint(store, hintId);
  if (!hint || hint.submissionId === null) return undefined;
  const { id, level, text, submissionId } = hint;
  const stored = selectProblem(store, problemId);
  const { files } = selectSubmission(store, submissionId);
  const diagnosis = selectOptionalDiagnosis(store, submissionId, hintingHash(stored.problem));
  const diagnosed = diagnosis && diagnosedFile(stored.problem, files, diagnosis);
  const step = diagnosis?.repair?.step;
  return {
    ...{ id, level, text, submissionId, stored, files },
    /** Nothing for a hint with no step, or if its analysis has been deleted. */
    change:
      diagnosed && step && !step.doubtful
        ? { from: diagnosed.code, to: step.code, file: diagnosed.diagnosis.file }
        : undefined,
    /** Changes whenever another search of the program could go differently. */
    searchId: hashOf(submissionId, stored.contentHash, selectVetoedKeys(store, problemId)),
  };
}

export type VetoedHint = NonNullable<ReturnType<typeof vetoedHint>>;
