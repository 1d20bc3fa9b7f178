/** Staff's private messages to a student. Any process may store one, and the running service delivers it. */
import { InputError, unixLines } from '../../common/index.js';
import { showTime } from '../../hints/index.js';
import {
  insertStaffMessage,
  type NewStaffMessage,
  type StaffMessage,
  selectChatSources,
  selectOptionalAuthor,
  selectOptionalStaffMessage,
  selectStaffMessages,
  transaction,
  updateDeferred,
} from '../../store/index.js';
import { type Desk, REPEAT_MS, rulingAt } from './desk.js';

/** What the box of a Slack form takes. */
export const MAX_STAFF_MESSAGE_CHARS = 3000;
/** To one student on one problem. Far more than any exchange needs. */
const MAX_MESSAGES = 100;

function readText(typed: string): string {
  // A browser sends each line break as two characters. The first line may be indented code.
  const text = unixLines(typed)
    .replace(/^\s*\n/, '')
    .trimEnd();
  if (text.replaceAll('`', '').trim() === '') throw new InputError('Write what the student should be told.');
  if (text.length <= MAX_STAFF_MESSAGE_CHARS) return text;
  throw new InputError(
    `A message can have ${MAX_STAFF_MESSAGE_CHARS} characters, and this has ${text.length}. Shorten it, or send it in two.`,
  );
}

/** To the submission's author. Sending it twice, as by a double click, makes one message. Throws `InputError`. */
export function sendToStudent(
  { store, by, now }: Desk,
  { submissionId, kind, text: typed }: Pick<NewStaffMessage, 'submissionId' | 'kind' | 'text'>,
): StaffMessage {
  const text = readText(typed);
  return transaction(store, () => {
    const author = selectOptionalAuthor(store, submissionId);
    if (!author) throw new InputError("That program is no longer kept: the student's data was erased or has expired.");
    const earlier = selectStaffMessages(store, author.studentId, author.problemId);
    // One correction serves for several vetoes, but each call needs an answer of its own.
    const same = earlier
      .filter((each) => each.kind === kind && (kind === 'correction' || each.submissionId === submissionId))
      .find((each) => each.text === text && now() - each.sentAt < REPEAT_MS);
    if (same) return same;
    if (earlier.length >= MAX_MESSAGES) {
      throw new InputError(`This student has had ${MAX_MESSAGES} messages on this problem. Talk to them directly.`);
    }
    const id = insertStaffMessage(store, { submissionId, kind, text, sentBy: by, sentAt: now() });
    if (selectChatSources(store, author.studentId).length === 0) updateDeferred(store, id);
    return selectOptionalStaffMessage(store, id) as StaffMessage;
  });
}

/** Where a message has got to, as a sentence for staff. */
export function describeDelivery(desk: Desk, { state, deliveredAt }: StaffMessage): string {
  const { lockedUntil, zone } = rulingAt(desk);
  if (deliveredAt !== null) return `Delivered ${showTime(deliveredAt, zone)}.`;
  if (lockedUntil !== null) return `Held until the exam lock ends, ${showTime(lockedUntil, zone)}.`;
  return state === 'waiting'
    ? 'On its way as a direct message.'
    : "Not delivered yet: a direct message cannot reach them. It will come with Rung's next reply to them.";
}
