/** What students are told about their data. */
import { inline, type Reply, text } from '../hints/reply.js';
import type { Store } from '../store/store.js';
import { counted } from './counted.js';
import { budgetDays, retentionDays } from './retention.js';

export interface Sharing {
  /** The outside language-model provider that code is sent to. */
  hostedModel: string | null;
}

export function firstUseNotice(store: Store, { hostedModel }: Sharing): Reply {
  return [
    text(
      `Rung keeps the code that you send and its hints for ${counted(retentionDays(store), 'day')}, `,
      "and your course's staff can read them. ",
      hostedModel === null ? '' : `Your code may be sent to ${hostedModel} to help find a fix. `,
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

export function privacyText(store: Store, { hostedModel }: Sharing): Reply {
  return [
    text(
      'Rung keeps your account id and display name, the code that you send it, when and where you sent it, its test ',
      'results, the hints that you were shown, your ratings and your calls for a TA. ',
      `Each submission and its hints are deleted after ${counted(retentionDays(store), 'day')}.`,
    ),
    text(
      "Your course's staff, and whoever runs this Rung, can read and export these. Other students cannot get them ",
      'from Rung. Rung trains no model on what you send in chat. ',
      hostedModel === null
        ? 'It sends your code to no outside language model.'
        : `To help find a fix it may send your code, comments included, to ${hostedModel}, whose own terms then apply.`,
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
