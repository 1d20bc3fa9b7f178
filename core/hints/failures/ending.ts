/** How a run ended that did not finish. */
import { LEAK_MESSAGE } from '../../../sandboxes/c/leaks.js';
import type { Run } from '../../../sandboxes/sandbox.js';
import { inline, type Part } from '../../common/index.js';
import { clipped } from '../clip.js';

const MESSAGE_CHARS = 160;

const CRASHES: [RegExp, string][] = [
  [/IndexError|OutOfBounds|out_of_range/, 'it used a position that does not exist'],
  [/SIGSEGV|SIGBUS|stack smashing/, 'it used memory that is not its own, often past the end of an array'],
  [/SIGABRT/, 'it was stopped, often for misusing memory that it allocated, or by a failed assert'],
  [/^[\w:]+(error|argument|range|exception)\*$/, 'it threw a pointer to an exception, which the test cannot catch'],
  [/SIGFPE|ZeroDivision|by zero/, 'it divided by zero'],
  [/NameError|UnboundLocal/, 'it used a name that has no value'],
  [/RecursionError|StackOverflow/, 'a function kept calling itself'],
  [/NullPointer|NoneType/, 'it used a value that is not there'],
  [/EOFError|NoSuchElementException(: No line found)?$/, 'it tried to read more input than there is'],
  [/^KeyError/, 'it looked up a key that is not there'],
  [/^ImportError: cannot import name/, 'a name that is imported is not defined'],
  [/^AttributeError.*has no attribute/, 'a field or method that is used does not exist'],
  [/TypeError|AttributeError/, 'it used a value of the wrong type'],
];

/** Such as " on line 4", or nothing. */
function placeOf(error: Run['error']): Part[] {
  if (error?.elsewhere) return [` on line ${error.elsewhere.line} of `, inline(clipped(error.elsewhere.file, 80))];
  return error?.line ? [` on line ${error.line}`] : [];
}

export const isLeak = ({ error }: Run): boolean => error?.message === LEAK_MESSAGE;

/** It goes on from "your code". */
export function whatWentWrong(run: Run): Part[] {
  const { ending, error } = run;
  if (ending === 'time') return ['ran for too long. Is there a loop that never ends?'];
  if (ending === 'memory') return ['used too much memory. Does something keep growing?'];
  if (ending === 'output') return ['printed far too much. Is there a loop that never ends?'];
  const status = /^exit status (\d+)/.exec(error?.message ?? '');
  if (status) return [`ended with exit status ${status[1]}. A program that has worked must end with 0.`];
  if (isLeak(run)) return ['leaked memory: a block that was allocated', ...placeOf(error), ' is never freed.'];
  // What an exception usually means need not hold for one that the student throws.
  const meaning = !error?.ownThrow && CRASHES.find(([pattern]) => pattern.test(error?.message ?? ''))?.[1];
  return [
    'crashed',
    ...placeOf(error),
    ...(meaning ? [`: ${meaning}`] : []),
    ...(error ? [' (', inline(clipped(error.message, MESSAGE_CHARS)), ')'] : []),
    '.',
  ];
}
