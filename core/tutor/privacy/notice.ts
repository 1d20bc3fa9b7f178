/** What students are told about their data. */
import { counted, inline, type Reply, text } from '../../common/index.js';
import { type Store, selectOptionalTerms, updateNotified, upsertTerms } from '../../store/index.js';
import { budgetDays, retentionDays } from './retention.js';

export interface Sharing {
  /** The outside language-model provider that code is sent to. */
  hostedModel: string | null;
}

export function firstUseNotice(store: Store, { hostedModel }: Sharing): Reply {
  return [
    text(
      `Rung keeps the code and questions that you send, and its hints, for ${counted(retentionDays(store), 'day')}, `,
      "and your course's staff can read them. ",
      hostedModel === null ? '' : `Your code and questions may be sent to the language model ${hostedModel}. `,
      'Type ',
      inline('privacy'),
      ' to read more, ',
      inline('my data'),
      ' for a copy, or ',
      inline('erase my data'),
      '.',
    ),
  ];
}

/** Whether the student's code may go to the hosted model, if there is one: not before a notice has named it. */
export function knowsOfSharing(store: Store, studentId: number, { hostedModel }: Sharing): boolean {
  return hostedModel === null || selectOptionalTerms(store, studentId)?.hostedModel === hostedModel;
}

export interface Notice {
  reply: Reply;
  /** For when it has been delivered. */
  record(now: number): void;
}

/** On first use, and again when what the student was told has changed for the worse. */
export function noticeDue(store: Store, studentId: number, sharing: Sharing): Notice | undefined {
  const terms = { retentionDays: retentionDays(store), hostedModel: sharing.hostedModel };
  const told = selectOptionalTerms(store, studentId);
  if (told && terms.retentionDays <= told.retentionDays && knowsOfSharing(store, studentId, sharing)) return undefined;
  return {
    reply: firstUseNotice(store, sharing),
    record(now) {
      upsertTerms(store, studentId, terms);
      updateNotified(store, studentId, now);
    },
  };
}

export function privacyText(store: Store, { hostedModel }: Sharing): Reply {
  return [
    text(
      'Rung keeps your account id and display name, the code and questions that you send it, when and where you sent ',
      'them, the test results, the hints and refusals that you were shown, your ratings, your calls for a TA ',
      'and what staff write to you. ',
      `Each submission, question and hint is deleted after ${counted(retentionDays(store), 'day')}, `,
      'and a call or a message from staff with the submission that it is about. ',
      "A call also posts your code and words in the staff's private channel, if they have one.",
    ),
    text(
      "Your course's staff, and whoever runs this Rung, can read and export these. Other students cannot get them ",
      'from Rung, but staff may show a program in a lecture, without your name or its comments. ',
      'Rung trains no model on what you send in chat. ',
      hostedModel === null
        ? 'It sends your code and questions to no outside language model.'
        : `To find or explain a fix, to answer a question, or to sum up a class's mistakes, it may send your code and questions to the language model ${hostedModel}, whose own terms then apply. Comments are taken out first, but strings and docstrings are not.`,
    ),
    text(
      'Type ',
      inline('my data'),
      ' for a copy, or ',
      inline('erase my data'),
      ' to erase it. ',
      ...whatStays(store),
    ),
    text(
      'Erasing does not reach messages on the chat platform, exports or backups made before, or coursework that your ',
      'instructor imported. Ask your instructor about those: they can remove you from Rung altogether.',
    ),
    text('Each of these is also a command, such as ', inline('/rung privacy'), '.'),
  ];
}

/** What a student's own erasure leaves, and why. */
export function whatStays(store: Store): string[] {
  return [
    'So that the rules stay fair, Rung still keeps your account id, how much code you were shown on each problem, and ',
    'for up to two hours when and where you last asked for hints. ',
    `The id and the amounts go after ${budgetDays(store)} days without a message, `,
    'unless staff have made a setting for you, which stays.',
  ];
}
