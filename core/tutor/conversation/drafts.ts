/** What a student has sent that is not answered yet. */
import { type Draft, selectOptionalDraft, upsertDraft } from '../../store/index.js';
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
