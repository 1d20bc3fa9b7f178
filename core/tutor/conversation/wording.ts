/** All that a conversation says, apart from the rungs themselves. Written for first-year students. */
import type { Language } from '../../../sandboxes/sandbox.js';
import {
  codeBlock,
  counted,
  inline,
  listed,
  MAX_WAIT_MINUTES,
  type Part,
  type Reply,
  say,
  table,
  text,
} from '../../common/index.js';
import { type Button, clipped, ERASE_NOW, STUDENT_COMMANDS, type StudentAction } from '../../hints/index.js';
import { MAX_CODE_BYTES, MAX_ID_CHARS, type Problem, type Unreadable } from '../../problem/index.js';
import { nameList, notRead, uploadList } from '../files/wording.js';
import { MAX_BLOCKS } from '../paste/fences.js';
import type { Selection } from '../paste/message.js';
import type { Next } from './policy.js';

type Titled = Pick<Problem, 'id' | 'title' | 'language'>;

export const LANGUAGE_NAMES: Record<Language, string> = { c: 'C', cpp: 'C++', java: 'Java', python: 'Python' };

/** `a`, `b` or `c`. */
export function either(choices: readonly string[]): Part[] {
  return choices.flatMap((each, i) => [i === 0 ? '' : i === choices.length - 1 ? ' or ' : ', ', inline(each)]);
}

/** Enough of a line or a file's name to know it by. */
const QUOTED_CHARS = 60;
/** Lines that are quoted, and blocks that are named by number. With more, the count says it better. */
const MAX_NAMED = 3;

const KEPT = ' I have kept your code, so you can send just the problem ID.';

export const NO_COURSE = say('No problems are open here yet. If there should be, tell a TA.');
export const OFF = say('Hints are switched off here for now. If you are stuck, ask a TA.');
export const CLOSED = say(
  'That problem is closed, so I no longer run code or give hints for it. ',
  inline('problems'),
  ' lists those that are open.',
);
export const BUSY = say('I am still working on your earlier messages. Send this again once I have answered them.');
export const NOT_YOURS = say("That button is someone else's. Send your own code to get a hint.");
export const NOTHING_YET = say('I have no code from you yet. Send a problem ID and your code, and then ask for more.');
export const NOT_COMPILED = say('Your code does not compile yet.');
export const SEARCHING = say('Looking for a hint…');
export const HINT_WAITS = say(
  `I am busy, so your hint has to wait. It will appear in this message, unless I cannot get to it in ${MAX_WAIT_MINUTES} minutes. You can carry on meanwhile.`,
);
export const STILL_WAITING = say(
  'The hint for your latest code is still on its way. It will appear with its test results, so ask me again then. No hint was used.',
);
export const SUPERSEDED = say('You have sent newer code since, so I have left this version. No hint was used.');
export const ERASED_MEANWHILE = say('Your data has been erased since, and this code with it.');
export const HOW_TO_GO_ON = say(
  'Have a try and send your code again, or ask in your own words, such as ',
  inline('why'),
  ', ',
  inline('where'),
  ' or ',
  inline('more'),
  '.',
);
export const NOTE_AHEAD = say('The course staff have left a note that fits your code. It is the next hint.');
export const LEFT_OUT = say(
  'I kept this short. For the rest, ask ',
  inline('which test fails'),
  ', ',
  inline('where'),
  ' or ',
  inline('why'),
  '.',
);
export const TOO_OLD = say('That button is too old. Send your code again to get a hint.');
export const RESTARTING = say('I am restarting. I have your request, and will answer it when I am back.');
export const QUEUE_FULL = say(
  'Sorry, too many people are waiting for me just now. No hint was used. Please try again in a few minutes.',
);
export const SEEN_BY_CLASSMATES = say(
  'By the way, classmates can see the code that you posted. You may like to delete it, and to use ',
  inline('/hint'),
  ' or a direct message next time.',
);
export const RATED_HELPFUL = say('Thanks, I am glad that it helped.');
export const RATED_UNHELPFUL = say('Thanks for telling me. The course staff use that to improve the hints.');
export const NO_STAFF_CHANNEL = say('The course has not given me a way to call its staff. Please ask a TA directly.');
export const TA_CALLED = say('I have passed your code, test results and hints to the TAs. One will get in touch.');
export const TA_ALREADY_CALLED = say('The TAs already have your request. One will get in touch.');
export const CONFIRM_ERASE = say(
  'This erases the code and questions that you have sent and the hints that you were given, for good. To go on, press the button or send ',
  inline(ERASE_NOW),
  '.',
);
export const WHICH_STATEMENT = say('Name a problem, as in ', inline('statement ID'), '.');
export const WHICH_STARTER = say('Name a problem, as in ', inline('starter ID'), '.');
export const YOUR_DATA = say('The attached file has all that I keep about you.');
export const HELP: Reply = [
  text(
    'I run your code on the tests, and give you a hint that I have checked, one rung at a time. Use ',
    inline('/hint'),
    ', or send me a problem ID and your code, pasted, as files or as a zip file. Only you and the course staff see my answers.',
  ),
  text('After that, ask in your own words: why it fails, which test, what an error means.'),
  text('You can also send these words, or put them after ', inline('/rung'), ':'),
  table(
    Object.entries(STUDENT_COMMANDS).map(([name, each]) => ['problem' in each ? `${name} ID` : name, each.summary]),
  ),
];
export const FAULT = say(
  'Something went wrong on my side. It is not a mistake in your code, and no hint was used. ',
  'Try again in a minute, and tell a TA if it keeps happening.',
);

const LABELS: Record<StudentAction, string> = {
  more: 'More help',
  trace: 'Show what happened',
  helpful: 'Helpful',
  unhelpful: 'Not helpful',
  ta: 'Ask a TA',
  retry: 'Try again',
  erase: 'Erase my data',
};

export function button(action: StudentAction, id: number): Button {
  return { action, id, label: LABELS[action] };
}

export function locked(until: string): Reply {
  return say(`I am locked for an exam until ${until}.`);
}

export function notReleased(opens: string): Reply {
  return say(`That problem is not open yet. It opens on ${opens}.`);
}

export function rateLimited(limit: number, minutes: number): Reply {
  const time = minutes === 1 ? 'a minute' : `${minutes} minutes`;
  return say(
    `You have sent ${counted(limit, 'program')} within an hour, which is the limit. Try this one again in ${time}.`,
  );
}

export function explained(sentence: string): Reply {
  return say(`Why, in a language model's words, which I could not check: ${sentence}`);
}

export function answered(words: string): Reply {
  return say(`In a language model's words, which I could not check: ${words}`);
}

/** The course is named where there are several. */
export function heading({ id, title }: Titled, course?: string): Reply {
  return say(inline(id), title === id ? '' : `: ${title}`, course === undefined ? '' : ` (${course})`);
}

export function statement(problem: Problem): Reply {
  const body = problem.statement.trim();
  const files = (problem.starter ?? []).map(({ name }) => name);
  return [
    ...heading(problem),
    text(
      `Write it in ${LANGUAGE_NAMES[problem.language]}`,
      ...(files.length > 0 ? [', in ', ...nameList(files)] : []),
      '.',
    ),
    ...(body ? [codeBlock(body, 'md')] : []),
  ];
}

/** Never a test file, nor the text of a support file, which may be large. */
export function starter(problem: Problem): Reply {
  const { starter = [], settings, language } = problem;
  const support = (settings.files ?? []).map(({ name }) => name);
  const shown = starter.flatMap(({ name, text: code }) =>
    code.trim() ? [text(inline(name), ':'), codeBlock(code.trimEnd(), language)] : say(inline(name), ' starts empty.'),
  );
  return [
    ...heading(problem),
    ...(shown.length > 0 ? shown : say('This problem has no starter code.')),
    ...(support.length > 0 ? say('It comes with ', ...nameList(support), ', which you need not send.') : []),
  ];
}

export function unknownProblem(typed: string, nearest: readonly string[], keptCode: boolean): Reply {
  const shown = inline(typed.slice(0, MAX_ID_CHARS));
  return say(
    'I do not know a problem called ',
    shown,
    '. Did you mean ',
    ...either(nearest),
    '?',
    keptCode ? KEPT : '',
  );
}

export function whichOf(ids: readonly string[], keptCode: boolean): Reply {
  return say('Your message names more than one problem. Is it ', ...either(ids), '?', keptCode ? KEPT : '');
}

export function whichProblem(example: string): Reply {
  return say('Which problem is this for?', KEPT, ' An ID looks like ', inline(example), '.');
}

export function howToAsk(example: string): Reply {
  return say(
    'I help by running your code. Send a problem ID, such as ',
    inline(example),
    ', and paste the code after it. ',
    inline('help'),
    ' lists what else I can do.',
  );
}

export function noCode({ id, language }: Titled): Reply {
  return say('I found no code for ', inline(id), `. Send your ${LANGUAGE_NAMES[language]} program, and I will run it.`);
}

export function stayedWith(id: string, others: readonly string[]): Reply {
  if (others.length === 0) return [];
  const remedy = ', send your code again with that ID alone on the first line.';
  return say('I went on with ', inline(id), '. If you meant ', ...either(others), remedy);
}

const quoted = (line: string): Part => inline(clipped(line.trim(), QUOTED_CHARS));

function whichBlocks(count: number, ran: readonly number[]): Reply {
  if (ran.length === 0)
    return count === 0 ? [] : say('I ran the code outside your code blocks, and left the blocks out.');
  if (count === 1) return [];
  const opening = `Your message has ${count > MAX_BLOCKS ? `over ${MAX_BLOCKS}` : count} code blocks.`;
  if (ran.length === count) return say(`${opening} I ran them together, as one program.`);
  const these = ran.length > MAX_NAMED ? `${ran.length} of them` : `blocks ${listed(ran)}`;
  const choice = ran.length === 1 ? `only block ${ran[0]}` : `${these} as one program, and left out the rest`;
  return say(`${opening} I ran ${choice}. To have other code run, send all of it in one block.`);
}

function whichLines(leftOut: readonly string[]): Reply {
  if (leftOut.length === 0) return [];
  const named = leftOut.slice(0, MAX_NAMED).flatMap((line, i) => [i > 0 ? ', ' : '', quoted(line)]);
  const rest = leftOut.length > MAX_NAMED ? ` and ${leftOut.length - MAX_NAMED} more` : '';
  const lines = leftOut.length === 1 ? 'a line' : `${leftOut.length} lines`;
  const remedy = '. To have every line run, send your program as a file.';
  return say(`I left out ${lines} that did not seem part of your program: `, ...named, rest, remedy);
}

/** Nothing, if all the code that was sent is what was run. */
export function whatWasRun(selection: Selection): Reply {
  if (selection.from === 'text')
    return [...whichBlocks(selection.blocks, selection.ran), ...whichLines(selection.leftOut)];
  const { names, unread, besideCode } = selection;
  const files = names[0] === '' ? ['your file'] : names.length > 1 ? ['your files'] : uploadList(names);
  return [
    ...(besideCode ? say('I ran only ', ...files, ', and left out the code that you pasted.') : []),
    ...notRead(unread),
  ];
}

export function unreadable(cause: Unreadable): Reply {
  switch (cause) {
    case 'oversized':
      return say(
        `That is too large: I read up to ${MAX_CODE_BYTES / 1024} KB of code. Send only your program's source.`,
      );
    case 'binary':
      return say(
        'That is not a text file that I can read. Send the source code itself, saved as UTF-8, ',
        'and not a compiled program, a picture or a document.',
      );
    case 'empty':
      return say('That file is empty. Save your work and send it again.');
  }
}

/** Beside others, it is told by its extension: the reply is logged, and its name may hold the student's. */
export function fileTooLarge(bytes: number, limit: number, name: string): string {
  const file = name ? `One ${/\.\w{1,4}$/.exec(name)?.[0] ?? 'such'} file` : 'That file';
  return `${file} is ${Math.ceil(bytes / 1024)} KB, and I read at most ${limit / 1024} KB. Upload just your source file.`;
}

export function wrongLanguage({ id, language }: Titled, writtenIn: Language): Reply {
  const [found, wanted] = [LANGUAGE_NAMES[writtenIn], LANGUAGE_NAMES[language]];
  return say(
    `This looks like ${found}, but `,
    inline(id),
    ` must be written in ${wanted}. Send it in ${wanted}. If you meant another problem, send just its ID: I have kept your code.`,
  );
}

export function tooSoon(seconds: number): Reply {
  return say(`You can have the next hint in ${counted(seconds, 'second')}, or as soon as you send an edit.`);
}

export function whyNoMore(reason: Exclude<Next['kind'], 'ready' | 'wait'>): Reply {
  switch (reason) {
    case 'cap':
      return say('Hints are capped here: the course staff allow no more than this. If you are still stuck, ask a TA.');
    case 'budget':
      return say(
        'I can show only a little code for each problem, and this step would go over that limit. ',
        'The rest is yours to write. If you are still stuck, ask a TA.',
      );
    case 'top':
      return say('That is all I have for this code. Change it and send it again, or ask a TA if you are stuck.');
  }
}
