/** What a student has sent that is not answered yet. */
import {
  type Draft,
  deleteDraft,
  openConversation,
  selectOptionalDraft,
  updateConversation,
  upsertDraft,
} from '../../store/index.js';
import type { Sent } from './prepare.js';
import type { Visit } from './visit.js';

/** Long enough to look up an id. Older code is no longer what the student is working on. */
export const IN_HAND_MS = 60 * 60 * 1000;

export function draftOf({ store, studentId, now }: Visit): Draft {
  return selectOptionalDraft(store, studentId, now() - IN_HAND_MS) ?? { problemId: null, files: null, retry: false };
}

export function keep({ store, studentId, now }: Visit, draft: Omit<Draft, 'retry'>): void {
  upsertDraft(store, studentId, { ...draft, retry: false }, now());
}

export function keptIn({ files, verbatim, notes, blocks }: Draft): Sent | null {
  return files && { files, verbatim, notes, blocks };
}

/** The draft of a program that is being answered. Its student may go on to something else while it waits for a core. */
export function holdDraft(visit: Visit, problemId: number, sent: Sent, isAside: boolean) {
  const { store, studentId, now } = visit;
  let asideSince = isAside ? visit.request.acceptedAt : undefined;

  function isInHand(): boolean {
    if (asideSince === undefined) return true;
    const draft = draftOf(visit);
    return draft.problemId === problemId && (draft.files === null || draft.retry);
  }

  return {
    keep(retry: boolean): void {
      if (!isInHand()) return;
      upsertDraft(store, studentId, { ...sent, problemId, retry }, now());
      asideSince = undefined;
    },
    setAside(): void {
      // The code is not kept, or another problem's id would be taken as the answer to "which problem?".
      if (isInHand()) keep(visit, { problemId, files: null });
      asideSince ??= visit.request.acceptedAt;
    },
    answered(): void {
      if (isInHand()) deleteDraft(store, studentId);
      // A hint that comes late must not take the student back from the problem that they have gone on to.
      else
        updateConversation(store, {
          ...openConversation(store, studentId, problemId),
          answeredAt: asideSince ?? now(),
        });
    },
  };
}
