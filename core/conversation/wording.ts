/** All that a conversation says, apart from the rungs themselves. Written for first-year students. */
import type { Language } from '../../sandboxes/sandbox.js';
import { MAX_ID_CHARS } from '../course/ids.js';
import type { Problem } from '../course/problem.js';
import { codeBlock, inline, type Part, type Reply, text } from '../hints/reply.js';
import { MAX_CODE_BYTES, type Unreadable } from '../paste/file.js';
import type { Next } from './policy.js';

type Titled = Pick<Problem, 'id' | 'title' | 'language'>;

const LANGUAGE_NAMES: Record<Language, string> = { c: 'C', cpp: 'C++', java: 'Java', python: 'Python' };

function say(...parts: Part[]): Reply {
  return [text(...parts)];
}

function either(ids: readonly string[]): Part[] {
  return ids.flatMap((id, index) => [index === 0 ? '' : index === ids.length - 1 ? ' or ' : ', ', inline(id)]);
}

const KEPT = ' I have kept your code, so you can send just the problem ID.';

export const NO_COURSE = say('There are no problems here yet. Ask a TA to import the course.');
export const OFF = say('Hints are switched off here for now. If you are stuck, ask a TA.');
export const BUSY = say('I am still working on your earlier messages. Send this again once I have answered them.');
export const NOT_YOURS = say('That button belongs to another conversation. Send your own code to get a hint.');
export const NOTHING_YET = say('I have no code from you yet. Send a problem ID and your code, and then ask for more.');
export const NOT_COMPILED = say('Your code does not compile yet. I am looking for the cause.');
export const STRAIGHTENED = say(
  'Your code had curly quotes or other special characters, as phones add. I ran it with plain ones in their place.',
);
export const FAULT = say(
  'Something went wrong on my side. It is not a mistake in your code, and no hint was used. ',
  'Try again in a minute, and tell a TA if it keeps happening.',
);

export function heading({ id, title }: Titled): Reply {
  return title === id ? say(inline(id)) : say(inline(id), `: ${title}`);
}

export function statement(problem: Problem): Reply {
  const body = problem.statement.trim();
  return [
    ...heading(problem),
    text(`Write it in ${LANGUAGE_NAMES[problem.language]}.`),
    ...(body ? [codeBlock(body, 'md')] : []),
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
  return say('I found no code in that. Send a problem ID, such as ', inline(example), ', and then paste your code.');
}

export function noCode({ id, language }: Titled): Reply {
  return say('I found no code for ', inline(id), `. Send your ${LANGUAGE_NAMES[language]} program, and I will run it.`);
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
        'and not a compiled program, a picture, a document or a zip file.',
      );
    case 'empty':
      return say('That file is empty. Save your work and send it again.');
  }
}

export function wrongLanguage({ id, language }: Titled, writtenIn: Language): Reply {
  const [found, wanted] = [LANGUAGE_NAMES[writtenIn], LANGUAGE_NAMES[language]];
  return say(
    `This looks like ${found}, but `,
    inline(id),
    ` must be written in ${wanted}. Send it in ${wanted}. If you meant another problem, send just its ID: I have kept your code.`,
  );
}

export function whatNext(next: Next): Reply {
  switch (next.kind) {
    case 'ready':
      return say('Have a try and send your code again, or ask for more help.');
    case 'wait': {
      const time = next.seconds === 1 ? '1 second' : `${next.seconds} seconds`;
      return say(`Have a try with this and send your code again. Or think it over, and ask for more help in ${time}.`);
    }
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
