/** Which of a course's networks can be asked about a case without knowing its answer. */
import { CODE_MODELS } from '../../../../models/ccm/manifest.js';
import { readBank } from '../../../../models/embedding/bank.js';
import { EMBEDDING_MODELS } from '../../../../models/embedding/manifest.js';
import { idKey, type Problem } from '../../../problem/index.js';
import { isHeldOut } from '../trainer.js';
import type { Case } from './cases.js';

/** A small course spares no student from its networks. */
export function unreadBy(folder: string, { id }: Problem): (each: Case) => { ccm: boolean; embedding: boolean } {
  const key = idKey(id);
  const ccm = CODE_MODELS.readOrNone(folder).find(({ serves }) => serves.includes(key));
  const edits = EMBEDDING_MODELS.readOrNone(folder).find(({ serves }) => serves.includes(key));
  const entry = edits?.trainedOn.find(({ problem }) => problem === key);
  const isSpared = edits && entry && readBank(folder, entry.bank, edits.shape.width).some(({ heldOut }) => heldOut);
  return ({ author, without }) => ({
    ccm: author === without && !!ccm?.spares?.includes(key) && isHeldOut(author, ccm.seed),
    embedding: author === without && !!isSpared && isHeldOut(author, edits.seed),
  });
}
