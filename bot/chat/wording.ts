// What the bots themselves say, on either platform. Hints, and the rest of a conversation, are worded in core.

import type { Platform } from '../../core/common/index.js';
import type { Server } from '../../core/tutor/index.js';

export const SHORTENED = '(Shortened to fit. The attached file has all of it.)';
export const FAULT = 'Sorry, something went wrong on my side, and I could not take that. Please try again in a minute.';
export const OUTDATED = 'I no longer know that command or button. Start again with /hint.';
export const DOWNLOAD_FAILED = 'I could not fetch your file. Please upload it again, or paste the code.';
export const ANSWERED_BY_DM = 'I am answering you in a direct message.';
export const NOT_YOUR_MESSAGE = 'I give hints only on your own messages. Use /hint to send your code.';
export const NO_PAGES = 'The web pages are not being served.';
export const STAFF_CHANNEL_IS_DM = 'Use this command in the private channel where the TAs should be called.';
export const STAFF_CHANNEL_IS_PUBLIC =
  "Everyone can read that channel, and a call for a TA holds a student's code. Type /rung-staff calls here in a private channel.";

export function staffOnly(platform: Platform, account: string): string {
  const command = platform === 'slack' ? ` or run \`rung role ${account} ta\`` : '';
  return `Only course staff can do that. An instructor can add you with /rung-staff role${command}.`;
}

export function notLinked({ platform, server }: Server): string {
  return `I belong to no course here yet. Whoever runs Rung can link one with \`rung link ${platform} ${server} --course NAME\`.`;
}

export function pasteCut(limit: number): string {
  return `Your paste filled all ${limit} characters of the box, so its end is probably missing. Use /hint again and upload it as a file.`;
}

/** The forms with one box, by the button that opens each. Slack takes 24 characters for a title. */
export const TEXT_FORMS = {
  answer: {
    title: 'Answer the student',
    label: 'Your answer',
    help: 'Only they get it, marked as from the staff. Put code between ``` or `.',
  },
  reply: {
    title: 'Reply to the staff',
    label: 'What do you want to ask?',
    help: 'The TAs get it with your latest code on this problem.',
  },
};

export type TextForm = keyof typeof TEXT_FORMS;

export const FORM = {
  title: 'Get a hint',
  problem: 'Problem',
  problemHelp: 'Its ID. Leave this empty to go on with your last problem.',
  code: 'Paste your code',
  codeHelp: 'Only you and the course staff will see it.',
  file: 'Or upload it',
  fileHelp: 'Your source files, or a zip file of your project. Use this for a long program.',
  question: 'Your question, if you have one',
  questionHelp: 'Or paste an error. With no code, it is about the code that you sent last.',
};
