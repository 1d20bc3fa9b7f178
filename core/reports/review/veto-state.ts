import { includesChange } from '../../diagnosis/index.js';
import {
  type Store,
  selectOptionalHintKey,
  selectOptionalLadderHint,
  selectPointing,
  selectVetoesInForce,
} from '../../store/index.js';

/** What can be vetoed of one submission's ladder, and whether it has been. */
export function vetoStateOf(store: Store, problemId: number, submissionId: number) {
  const key = selectOptionalHintKey(store, submissionId);
  return {
    /** The ids of its hints that point at its place or change. */
    pointing: selectPointing(store, submissionId),
    /** The hint by which its whole ladder is vetoed. */
    ladderHintId: selectOptionalLadderHint(store, submissionId),
    vetoId: key && selectVetoesInForce(store, problemId).find((veto) => includesChange(key, veto.key))?.id,
  };
}

export type VetoState = ReturnType<typeof vetoStateOf>;
