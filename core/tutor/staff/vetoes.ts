/** Marking a hint as wrong, and putting it right for those who got it. */
import { counted, InputError } from '../../common/index.js';
import { includesChange } from '../../diagnosis/index.js';
import { describeMistake } from '../../hints/index.js';
import {
  deleteRehearsalsUnderVeto,
  deleteRehearsalsWith,
  deleteRevealsOf,
  insertCorrection,
  type NewVeto,
  type Recipient,
  type StaffMessage,
  selectCorrections,
  selectOptionalHintKey,
  selectOptionalKeyedHint,
  selectOptionalStaffMessage,
  selectOptionalVeto,
  selectRecipients,
  selectVetoes,
  selectVetoesInForce,
  selectWordings,
  transaction,
  updateUndone,
  upsertVeto,
  type Veto,
} from '../../store/index.js';
import { type Desk, logAction } from './desk.js';
import { sendToStudent } from './messages.js';

/** In force on one problem. Every change that a search would show is checked against each. */
const MAX_VETOES = 200;

/** Nothing if it is another course's. */
export const findVeto = ({ store }: Desk, id: number): Veto | undefined => selectOptionalVeto(store, id);

export const listVetoes = ({ store }: Desk): Veto[] => selectVetoes(store);

/** What the hint was about, in words that hold none of its student's code. */
export function describeVeto({ store }: Desk, { mistake }: Veto): string {
  return mistake ? describeMistake(mistake, selectWordings(store)) : 'No cause was named';
}

function putInForce(desk: Desk, veto: Omit<NewVeto, 'madeBy' | 'madeAt'>): Veto {
  const { store, by, now } = desk;
  const { problemId, key, mistake, hintId } = veto;
  if (selectVetoesInForce(store, problemId).length >= MAX_VETOES) {
    throw new InputError(
      `This problem has ${MAX_VETOES} vetoes. Undo some, or cap its level or mend its tests instead.`,
    );
  }
  const id = upsertVeto(store, { problemId, key, mistake, hintId, madeBy: by, madeAt: now() });
  deleteRevealsOf(store, problemId, key);
  deleteRehearsalsWith(store, problemId, key);
  logAction(desk, `Made veto ${id}`, { problemId });
  return selectOptionalVeto(store, id) as Veto;
}

/**
 * Gives the veto that already covers the hint, if one does. Nothing if the course's log has no such hint. With `ladder`, it
 * is of the rungs above the hint too, which staff have read though the student has not.
 */
export function vetoHint(desk: Desk, hintId: number, reach: 'shown' | 'ladder' = 'shown'): Veto | undefined {
  const { store } = desk;
  return transaction(store, () => {
    const hint = selectOptionalKeyedHint(store, hintId);
    if (!hint) return undefined;
    const { problemId, submissionId, mistake, level } = hint;
    const key =
      reach === 'ladder' && submissionId !== null ? (selectOptionalHintKey(store, submissionId) ?? null) : hint.key;
    if (problemId === null || key === null) {
      throw new InputError(
        level === null || level === 'tests'
          ? 'That reply points at no place and no change, so there is nothing to veto. Choose a hint of a higher rung.'
          : 'No change is recorded for that hint: it is general advice, or was given by an earlier version of Rung.',
      );
    }
    const known = selectVetoesInForce(store, problemId).find((veto) => includesChange(key, veto.key));
    return known ?? putInForce(desk, { problemId, key, mistake, hintId });
  });
}

/** The change may be offered again. Budget that was given back stays given. */
export function undoVeto(desk: Desk, { id, problemId, undoneAt }: Veto): void {
  const { store, by, now } = desk;
  if (undoneAt !== null) return;
  transaction(store, () => {
    updateUndone(store, id, by, now());
    deleteRehearsalsUnderVeto(store, problemId);
    logAction(desk, `Undid veto ${id}`, { problemId });
  });
}

export function redoVeto(desk: Desk, veto: Veto): void {
  if (veto.undoneAt !== null) transaction(desk.store, () => putInForce(desk, veto));
}

export interface Misled extends Recipient {
  correction: StaffMessage | undefined;
}

/** Who has been shown the vetoed change, the latest first. */
export function misledBy({ store }: Desk, { id, problemId, key }: Veto): Misled[] {
  const messages = selectCorrections(store, id).flatMap((each) => selectOptionalStaffMessage(store, each) ?? []);
  const sent = new Map(messages.map((message) => [message.studentId, message]));
  return selectRecipients(store, problemId, key).map((each) => ({ ...each, correction: sent.get(each.studentId) }));
}

export function defaultCorrection({ problem }: Veto): string {
  return `A hint that Rung gave you on ${problem} was wrong. Sorry about that. If you changed your code to follow it, undo that change. Then send your code again for a new hint.`;
}

/** To those of these students who got the change and have had no correction of it. Gives how many that is. */
export function sendCorrection(desk: Desk, veto: Veto, studentIds: readonly number[], text: string): number {
  const { store } = desk;
  if (veto.undoneAt !== null) throw new InputError('This veto has been undone. Veto the change again to correct it.');
  if (studentIds.length === 0) throw new InputError('Tick at least one student.');
  return transaction(store, () => {
    const owed = misledBy(desk, veto).filter(
      ({ studentId, correction }) => !correction && studentIds.includes(studentId),
    );
    for (const { submissionId } of owed)
      insertCorrection(store, veto.id, sendToStudent(desk, { submissionId, kind: 'correction', text }).id);
    if (owed.length > 0) {
      logAction(desk, `Sent a correction for veto ${veto.id} to ${counted(owed.length, 'student')}`, {
        problemId: veto.problemId,
      });
    }
    return owed.length;
  });
}
