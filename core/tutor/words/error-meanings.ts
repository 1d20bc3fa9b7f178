/** What an error message means in any program. It says nothing of the student's own. */
import type { Language } from '../../../sandboxes/sandbox.js';
import { explainDiagnostic } from '../../diagnosis/index.js';
import type { PastedError } from './pasted-error.js';

/** The first that matches applies. Each completes "That error means that". */
const CRASHES: [RegExp, string][] = [
  [
    /IndexError|OutOfBounds|out_of_range/,
    'a program asked for a position that does not exist. Positions run from 0 to one less than the length',
  ],
  [/KeyError/, 'a program looked up a key that is not in the dictionary'],
  [/UnboundLocal/, 'a function read one of its variables before giving it a value'],
  [/NameError/, 'a program used a name that has no value at that point: it is misspelt, or not set yet'],
  [
    /NullPointer|NoneType/,
    'a program worked with a value that is not there (None or null), such as the result of a function that returns nothing',
  ],
  [/ZeroDivision|by zero|SIGFPE|floating point exception/i, 'a program divided by zero, or took a remainder by zero'],
  [
    /RecursionError|StackOverflow|stack-overflow/,
    'calls went deeper and deeper, as when a function calls itself and never reaches a case that stops',
  ],
  [/EOFError|NoSuchElement/, 'a program tried to read when no input was left'],
  [
    /NumberFormat|InputMismatch|invalid literal|could not convert/,
    'a program read text as a number, and it was not that kind of number',
  ],
  [/to unpack/, 'there were more or fewer values than names to put them in'],
  [/not callable/, 'round brackets came after something that is not a function'],
  [/TypeError.*argument/, 'a function was not given the arguments that it takes'],
  [
    /TypeError|ClassCast/,
    'a value was of a type that the operation does not work with, such as text where a number is needed',
  ],
  [/AttributeError/, 'the value before a dot has nothing by the name after it'],
  [/ValueError|IllegalArgument/, 'a function was given a value of the right type that it cannot use'],
  [/ModuleNotFound|ImportError/, 'Python could not find something that the program imports'],
  [/FileNotFound/, 'a program tried to open a file that is not there'],
  [/ConcurrentModification|changed size/, 'a collection was changed while a loop was going through it'],
  [/AssertionError/, 'a check in the program, or in a test of it, turned out false'],
  [/MemoryError|bad_alloc/, 'a program asked for more memory than there is, often because something keeps growing'],
  [/KeyboardInterrupt/, 'the program was stopped by hand while it was still running or waiting for input'],
  [/stack smashing|buffer-overflow/i, 'a program went past the end of an array'],
  [
    /double free|free\(\): invalid|use-after-free/i,
    'a program freed or used memory that it had already given back, or had never been given',
  ],
  [
    /seg(mentation)?[ -]?fault|SIGSEGV|SIGBUS|bus error|AddressSanitizer/i,
    'a program used memory that is not its own: past the end of an array, say, or through a pointer that is null or was never set',
  ],
];

/** `language` is the problem's, for a message that does not show its own. */
export function meaningOf(error: PastedError, language: Language = 'c'): string {
  if (error.stage === 'compile') {
    const diagnostic = { message: error.message, line: null, column: null };
    return `That error stops a program before it runs. ${explainDiagnostic(error.language ?? language, diagnostic, '').explanation}`;
  }
  const meaning = CRASHES.find(([pattern]) => pattern.test(error.message))?.[1];
  return meaning
    ? `That error means that ${meaning}.`
    : 'That error means that a program crashed while it ran. I do not know this kind.';
}
