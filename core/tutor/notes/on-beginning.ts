/** The staff's note on how to begin, for a student who asks that before sending any code. */
import { noteReply } from '../../hints/index.js';
import { insertHint, insertShownNote, selectNotes } from '../../store/index.js';
import { type PendingAnswer, rulesFor, type Visit } from '../conversation/visit.js';
import { allowsNoteOn } from './in-reply.js';

export function withNoteOnBeginning(visit: Visit, problemId: number, pending: PendingAnswer): PendingAnswer {
  const { store, request, studentId, channel, now } = visit;
  const rules = rulesFor(visit, problemId);
  const notes = selectNotes(store, problemId).filter(
    ({ kind, level }) => kind === 'begin' && allowsNoteOn(level, rules),
  );
  const note = notes.find(({ level }) => level === 'location') ?? notes[0];
  if (!note) return pending;
  const { answer } = pending;
  return {
    answer: { ...answer, reply: [...answer.reply, ...noteReply(note, [])] },
    spend(text) {
      // With no program there is no rung, so it is logged as the answer to a question is.
      const about = { requestId: request.id, studentId, problemId, submissionId: null, code: null };
      insertHint(store, { ...about, channel, text, deliveredAt: now() });
      insertShownNote(store, request.id, note.id);
    },
  };
}
