import type { Causes } from './cause.js';

const PAST_END = 'Line {line} goes past the end of an array. It happens in `{access}`.';
const SET_ASIDE = 'That memory is set aside on line {origin}.';
const BEYOND_BLOCK = `Line {line} uses more memory than \`malloc\` was asked for. ${SET_ASIDE}`;
const NEGATIVE = 'Line {line} uses a position before the start of an array. It happens in `{access}`.';
const TRACE = 'Print the values that this line uses, just before it, and see where they come from.';

const ARRAYS: Causes = {
  'past-end': {
    seen: `${PAST_END} ${SET_ASIDE}`,
    idea: 'An array of n items has places 0 to n - 1. Print the position just before this line: is it too large, or the array too small?',
  },
  'loop-too-far': {
    seen: `${PAST_END} Which position does the last pass of the loop use?`,
    idea: 'An array of n items has places 0 to n - 1, and the loop goes one beyond them.',
  },
  'too-small': {
    seen: `${PAST_END} ${SET_ASIDE}`,
    idea: 'The array has fewer places than your code uses. Places count from 0, and a string needs one more for its end mark.',
  },
  'room-for-one': {
    seen: `${BEYOND_BLOCK} How many items is there room for?`,
    idea: 'You ask for room for one item, and then use it as an array. The size must cover every place that you use.',
  },
  'size-in-items': {
    seen: BEYOND_BLOCK,
    idea: '`malloc` counts bytes, not items, and each of these items takes several bytes.',
  },
  'size-of-size': {
    seen: BEYOND_BLOCK,
    idea: '`sizeof` of a number gives the few bytes that hold the number, whatever its value.',
  },
  'size-of-wrong-type': {
    seen: BEYOND_BLOCK,
    idea: 'The size must be that of the thing pointed to. Here `sizeof` measures something smaller, such as a pointer.',
  },
  'before-start': {
    seen: NEGATIVE,
    idea: 'The first place of an array is 0. Work out when this position drops below that, and what should happen then.',
  },
  'before-first-pass': {
    seen: `${NEGATIVE} Which position is that on the first pass of the loop?`,
    idea: 'The first item has none before it, so the first pass cannot look back and needs handling of its own.',
  },
  'negative-remainder': {
    seen: NEGATIVE,
    idea: 'The remainder of a negative number is negative, so `%` alone does not wrap round when you count down past 0.',
  },
  unterminated: {
    seen: 'Line {line} reads a string that has no end, and runs off its array. The string is `{name}`.',
    idea: 'A string ends at a zero character. Check that this one is filled at all, and that its end is marked and has room.',
  },
  'empty-container': {
    seen: 'Line {line} uses an item of a container that is still empty. The container is `{pointer}`.',
    idea: '`[]` reaches only the items that are already there. A container must get its size or its items first.',
  },
  'out-of-range': { seen: 'Line {line} asks for a position that does not exist.', idea: TRACE },
  'array-size': {
    seen: 'The array on line {line} gets a negative size.',
    idea: 'An array takes its size when its declaration runs. What is the size at that moment?',
  },
  'sized-too-early': {
    seen: 'The array on line {line} takes its size from `{name}`, which has no value yet.',
    idea: 'An array takes its size when its declaration runs, and does not grow later. The size must be known first.',
  },
  'size-of-pointer': {
    seen: 'On line {line}, `sizeof` measures a pointer and not the array behind it.',
    idea: 'A function gets only the address of an array. It must learn the length in some other way.',
  },
};

const POINTERS: Causes = {
  'null-pointer': {
    seen: 'Line {line} follows a pointer that is NULL. The pointer is `{pointer}`.',
    idea: 'NULL points to nothing. Should this pointer have been given memory or an address first? If it may rightly be NULL here, what should your code do then?',
  },
  'never-allocated': {
    seen: 'Line {line} follows a pointer that does not point to any memory yet. The pointer is `{pointer}`.',
    idea: 'Declaring a pointer makes no room for the thing that it points to. That memory has to be set aside first.',
  },
  'unset-pointer': {
    seen: 'Line {line} follows a pointer that was never given a value.',
    idea: 'New memory holds leftovers, not NULL. Every pointer in it needs a value before it is read, the last link of a list too.',
  },
  'wild-pointer': { seen: 'Line {line} uses an address that is not part of the memory of your program.', idea: TRACE },
  'use-after-free': {
    seen: 'Line {line} uses memory that has already been freed. It was freed on line {freed}.',
    idea: 'Freed memory is no longer yours. Take all that you need from it first, and free it only when nothing leads to it any more.',
  },
  'double-free': {
    seen: 'Line {line} frees memory that has already been freed.',
    idea: 'Each block is freed once. Which pointer still leads to this one after the first time?',
  },
  'bad-free': {
    seen: 'Line {line} frees an address that did not come from an allocation.',
    idea: 'Only the very address that an allocation gave can be freed. Where does this pointer get its value?',
  },
  'out-of-scope': {
    seen: 'Line {line} uses a variable whose block has already ended.',
    idea: 'A local variable ends at its closing brace, even if a pointer to it is kept.',
  },
  'local-address': {
    seen: 'Line {line} returns the address of `{name}`, which stops existing when the function returns.',
    idea: 'Local variables end with their function. What the caller is to use needs memory that lasts longer.',
  },
};

const UNSET: Causes = {
  'unset-variable': {
    seen: 'Line {line} can use `{name}` before it has been given a value.',
    idea: 'A local variable does not start at 0: it holds whatever was left in memory. What should `{name}` be at first?',
  },
  'unset-number': {
    seen: 'Line {line} uses a number that has not been given a value.',
    idea: 'Local variables and new memory hold leftovers. Follow this input by hand: where should each value on this line have been set?',
  },
  'unset-array': {
    seen: 'Line {line} can use an item of `{name}` before it has been given a value.',
    idea: 'The items of a local array do not start at 0: they hold whatever was left in memory.',
  },
  'unset-sum': {
    seen: 'Line {line} adds to a part of `{name}` that has not been given a value. That memory comes from line {origin}.',
    idea: '`malloc` does not clear the memory that it gives you, so a sum kept there starts from leftovers.',
  },
  'unset-block': {
    seen: 'Part of the memory that `{name}` gets on line {origin} is read before it has been given a value.',
    idea: '`malloc` does not clear the memory that it gives you. Follow one input by hand: is every item and field set, on every path?',
  },
  'declared-again': {
    seen: 'Line {line} makes a new `{name}`, and reads it before it has a value.',
    idea: 'A type in front of a name declares a new variable, which hides the one that you already have.',
  },
};

const FUNCTIONS: Causes = {
  'no-return': {
    seen: 'A function reaches its end, on line {line}, without returning a value. The function is `{name}`.',
    idea: 'The caller uses the result, and gets leftovers. Every path through the function must hand a value back.',
  },
  'needless-type': {
    seen: 'A function promises a value, and reaches its end on line {line} without one. The function is `{name}`.',
    idea: 'In C++ that can crash even if nobody uses the value. The return type should say what the function really gives.',
  },
  'void-main': {
    seen: '`main` returns nothing, so your program ends with a leftover exit status, which counts as a failure.',
    idea: 'What `main` returns is the exit status, and zero means that all went well.',
  },
  recursion: {
    seen: 'The call on line {line} repeats until the stack is full.',
    idea: 'A recursion needs a case that stops it, tested before the call, and every call must come nearer to that case.',
  },
  'stack-full': {
    seen: 'Line {line} needs more room for local variables than there is.',
    idea: 'Local variables share a few megabytes. A very large array has to live somewhere else, or be smaller.',
  },
  abort: { seen: 'Your program is stopped on line {line}, by an exception or a failed check.', idea: TRACE },
};

const NUMBERS: Causes = {
  'division-by-zero': {
    seen: 'Line {line} divides by zero.',
    idea: 'Work out when the divisor is 0. Is it computed wrongly, or does that case need handling of its own?',
  },
  overflow: {
    seen: 'A result on line {line} is too large for its type.',
    idea: 'An `int` ends at about two billion. Print the values that this line uses. If they are not what you meant, the mistake is earlier. Only if they are right does it need a wider type.',
  },
  'too-narrow': {
    seen: 'How large can the numbers in the input be?',
    idea: 'An `int` ends at about two billion. Larger numbers need a wider type, wherever they are read, kept or printed.',
  },
  'missing-address': {
    seen: 'On line {line}, `scanf` gets the value of `{value}`, and so cannot store anything there.',
    idea: '`scanf` needs to know where a variable is, not what it holds.',
  },
  'address-printed': {
    seen: 'Line {line} prints where a variable is, not what it holds.',
    idea: '`scanf` needs addresses, but `printf` needs the values themselves.',
  },
  'wrong-conversion': {
    seen: 'On line {line}, the format does not fit the type of `{value}`.',
    idea: 'Each type has its own conversion, and nothing is converted for you. With the wrong one the bytes are misread.',
  },
  'format-punctuation': {
    seen: 'On line {line}, `scanf` stops reading part of the way through its format.',
    idea: 'Everything in the format that is no conversion or space must be in the input too, and here it is not.',
  },
  'missing-argument': {
    seen: 'The format on line {line} has more conversions than there are values after it.',
    idea: 'Each conversion takes one value, in order.',
  },
};

const CONDITIONS: Causes = {
  'strings-compared': {
    seen: 'The comparison on line {line} looks at where the string is stored, not at its letters.',
    idea: '`==` and `!=` cannot compare C strings. A library function does that, and a word goes in double quotes. Check your other comparisons too.',
  },
  'string-for-character': {
    seen: 'Line {line} uses a string where a single character is needed.',
    idea: 'Double quotes make a string, even around one letter. A character is written differently.',
  },
  'character-for-string': {
    seen: 'Line {line} compares a whole array with a single character.',
    idea: 'The name of an array stands for its address. Only one of its items can equal a character.',
  },
  'assignment-as-test': {
    seen: 'The condition on line {line} changes the thing that it should be testing.',
    idea: 'A single `=` stores a value. It does not compare.',
  },
  'chained-comparison': {
    seen: 'The condition on line {line} does not mean what it would in mathematics.',
    idea: 'The first comparison gives 0 or 1, and that is what the second one compares. Each needs to be a test of its own.',
  },
  'always-true': {
    seen: 'A condition on line {line} is true for every value.',
    idea: '`||` needs only one side to hold, and here one of them always does.',
  },
  'never-true': {
    seen: 'A condition on line {line} can never be true.',
    idea: '`&&` needs both sides to hold at once, and no value fits both of these.',
  },
  'bare-alternative': {
    seen: 'One part of the condition on line {line} is a value by itself, which always counts as true.',
    idea: 'Each side of `||` or `&&` must be a whole comparison.',
  },
  'repeated-condition': {
    seen: 'The branch on line {line} can never run. The condition on line {origin} is the same, and comes first.',
    idea: 'Only the first true branch of a chain runs. What tells these two cases apart?',
  },
  'empty-body': {
    seen: 'The code after line {line} does not depend on the condition there.',
    idea: 'A `;` by itself is a statement that does nothing, and here it is the whole body.',
  },
  'missing-break': {
    seen: 'After line {line}, your program runs on into the next case.',
    idea: 'A `case` is only a place to start. The `switch` goes on through the cases below until something leaves it.',
  },
  'no-effect': {
    seen: 'The statement on line {line} changes nothing.',
    idea: 'It works out a value and then drops it. Should it store something, or call something?',
  },
};

/** Mistakes in C and C++ that the compiler or its sanitizers show. */
export const NATIVE: Causes = { ...ARRAYS, ...POINTERS, ...UNSET, ...FUNCTIONS, ...NUMBERS, ...CONDITIONS };
