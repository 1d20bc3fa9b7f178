/** What is said to words that the ladder does not answer. */
import { inline, type Reply, say } from '../../common/index.js';
import { NOT_UNDERSTOOD } from '../../hints/index.js';
import { either } from './wording.js';

export const TO_CALL_A_TA = say('If this does not get you going, send ', inline('ta'), ' to pass it to a TA.');
export const THANKED = say('You are welcome. Send your code whenever you want it run.');
export const NOTED = say('All right. Send your code whenever you want it run.');
export const PICTURE = say('I cannot read pictures. Paste the code or the error as text, or attach the source file.');

/** For words that were not understood. Staff read them in the log. */
export function notUnderstood(problem: string, canCallTa: boolean): Reply {
  const offers = ['why', 'where', 'which test fails', 'more help', ...(canCallTa ? ['a TA'] : []), 'commands'];
  return say(
    `${NOT_UNDERSTOOD.apology}, so I have noted it for the course staff. I can run new code, or tell you about your code for `,
    inline(problem),
    '. Try ',
    ...either(offers),
    '.',
  );
}

/** Opens the list of commands, for someone who may have meant their program. */
export function stuckOn(problem: string): Reply {
  return say(
    'Stuck on ',
    inline(problem),
    '? Send ',
    inline('why'),
    ' or ',
    inline('more'),
    ' for help with that code.',
  );
}
