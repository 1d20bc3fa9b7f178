/** What students read about their calls, and around a message from the staff. */
import { inline, type Reply, say, text } from '../../common/index.js';
import { readStaffText } from '../../hints/index.js';
import type { StaffMessage } from '../../store/index.js';

const IN_WORDS = inline('ta: your question');

export const HOW_IT_COMES = say(
  'Their answer comes as a direct message, or with my next reply if that cannot reach you. To add to your call, type ',
  IN_WORDS,
  '.',
);
export const LISTED = say(
  "I have put your code, test results and hints on the staff's list of calls. It does not alert them, so if this cannot wait, also ask a TA directly.",
);
export const WORDS_ADDED = say('The TAs already have your request, and I have added what you wrote.');
export const PASSED_ON = say('I have added that to your call.');
export const TOO_MANY_WORDS = say('I cannot add more to this call. Please wait for the answer, or ask a TA directly.');
export const NOT_RUN = say('I have not run the code in your reply. For a hint from me, send it as a new message.');
export const FILE_NOT_PASSED_ON = say('A file comes to me, and not to the staff. To write to them, reply without one.');
export const REPLY_LABEL = 'Reply to the staff';

/** `followUp` says how the student can answer: by the button under it, in words, or not through Rung. */
export function fromStaff(message: StaffMessage, followUp: 'button' | 'words' | null): Reply {
  const about = message.kind === 'answer' ? 'An answer' : 'A correction';
  const subject = message.kind === 'answer' ? ' to your call on ' : ' to a hint that I gave you on ';
  const how = {
    button: [`To follow up, reply to this message or press "${REPLY_LABEL}". Anything else comes to me, Rung.`],
    words: ['To follow up, type ', IN_WORDS, '.'],
  };
  return [
    text(`${about} from the course staff`, subject, inline(message.problem), ':'),
    ...readStaffText(message.text),
    text(''),
    text(
      "That is the end of the staff's message. ",
      ...(followUp ? how[followUp] : ['To follow up, ask them directly.']),
    ),
  ];
}
