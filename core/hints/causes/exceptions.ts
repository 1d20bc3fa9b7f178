import type { Causes } from './cause.js';

export const EXCEPTIONS: Causes = {
  crash: {
    seen: 'Your program crashes there.',
    idea: 'Print the values that this line uses, just before it. Which is not what you expected, and where was it set?',
  },
  'bad-index': {
    seen: 'On some input, `{code}` asks for a position that does not exist, and the program crashes.',
    idea: 'Positions run from 0 to one less than the length, and something empty has none. Work out the smallest and the largest position that this can ask for.',
  },
  'missing-key': {
    seen: 'On some input, `{code}` looks up a key that is not there, and the program crashes.',
    idea: 'A key must be put in before it can be read or added to. What should happen the first time that one is met?',
  },
  'unset-local': {
    seen: 'On some input, the program reaches `{code}` before that has been given a value, and crashes.',
    idea: 'A variable that a function sets has no value until that line has run. A loop may run no times, and an `if` may be skipped. A global of the same name does not count.',
  },
  'unknown-name': {
    seen: 'The program crashes at `{code}`: Python knows no such name at that point.',
    idea: 'A name must be set, defined or imported before it is used, and spelt the same way each time. Compare it with the names that you have.',
  },
  'no-value': {
    seen: 'On some input, `{code}` works with a value that is not there (None or null), and the program crashes.',
    idea: 'Find where that value came from: a function that returned nothing, or a variable that was never given a real value.',
  },
  'zero-divisor': {
    seen: 'On some input, `{code}` divides by zero, and the program crashes.',
    idea: 'Work out when the divisor is 0. Either it is the wrong divisor, or that case needs an answer of its own.',
  },
  'endless-recursion': {
    seen: 'On some input, the calls at `{code}` go deeper and deeper until the program crashes.',
    idea: 'A function that calls itself needs a case in which it stops, and each call must come nearer to that case.',
  },
  'input-used-up': {
    seen: '`{code}` tries to read when there is no input left, and the program crashes.',
    idea: 'A test gives exactly the input that the problem describes, and nobody types more. Count what you read against what is given.',
  },
  'not-a-number': {
    seen: 'On some input, `{code}` is given text that is not the kind of number it expects, and the program crashes.',
    idea: 'Look at how the input is laid out. A line may hold several values, a word, or a number with a decimal point.',
  },
  'empty-collection': {
    seen: 'On some input, `{code}` has no items to choose from, and the program crashes.',
    idea: 'Nothing is the largest or smallest of no items. Work out when it is empty there, and what the answer should be then.',
  },
  'absent-item': {
    seen: 'On some input, `{code}` looks for an item that is not there, and the program crashes.',
    idea: 'This searches by value, not by position. Check what it is given, and whether that has already been taken out.',
  },
  'wrong-unpacking': {
    seen: 'On some input, `{code}` has more or fewer values than names to put them in, and the program crashes.',
    idea: 'There must be exactly one name for each value. Print what is being taken apart, and count its parts.',
  },
  'wrong-arguments': {
    seen: 'The program crashes at `{code}`: a function is not given the arguments that it takes.',
    idea: 'Compare the call with the definition of the function: each parameter needs one argument, in the same order.',
  },
  'not-a-function': {
    seen: 'The program crashes at `{code}`: it calls something that is not a function.',
    idea: 'Round brackets after a value call it. Check the kind of brackets, a missing operator, and whether a variable has taken the name of a function.',
  },
  'no-such-member': {
    seen: 'The program crashes at `{code}`: the value before the dot has nothing of that name.',
    idea: 'Each type has its own methods. Check what type this value really has, and the spelling after the dot.',
  },
  'type-mismatch': {
    seen: 'The program crashes at `{code}`: a value there is not of a type that this works with.',
    idea: 'Work out the type of each value there. Is one of them text where a number is needed, or a single item where a collection is, or the other way round?',
  },
  'endless-loop': {
    seen: 'On some input, the program is still going round this loop when it is stopped.',
    idea: 'Every pass must bring the loop nearer to its end, whichever branch it takes. Follow a few passes by hand, and watch what its condition depends on.',
  },
};
