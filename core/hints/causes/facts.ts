import type { Causes } from './cause.js';

export const FACTS: Causes = {
  'not-started': {
    seen: '`{name}` is not written yet.',
    idea: 'Start `{name}` with the simplest case: what is it given, and what must come out? Get that one example right before you think of the others.',
  },
  'never-called': {
    seen: 'Nothing in `{name}` ever runs.',
    idea: 'Defining a function only gives it a name. It runs when something calls it, and nothing calls `{name}`.',
  },
  'main-guard': {
    seen: 'The code under this test never runs.',
    idea: 'Both sides of this test must be spelt exactly as Python spells them, with every underscore, and quotes on one side only.',
  },
  'misnamed-function': {
    seen: 'The tests never reach `{name}`.',
    idea: 'The tests call the function by the name that the problem gives. Yours must match it letter for letter.',
  },
  'own-driver': {
    seen: 'This code is outside any function, so it runs in every test, before the test itself.',
    idea: 'The tests call your function themselves. Your own code for trying it out reads or prints things that they do not expect, so it must not run with them.',
  },
  'prompt-printed': {
    seen: 'This prompt ends up in your output.',
    idea: 'The tests compare everything that is printed, and a prompt is printed too. Nobody is at the keyboard, so read without asking.',
  },
  'several-readers': {
    seen: 'Your program makes more than one Scanner or reader for the same input.',
    idea: 'The first Scanner takes in far more input than it hands out, and leaves none for the next. That only shows when the input is not typed. Make one, and use it throughout.',
  },
  'stray-semicolon': {
    seen: 'This `{name}` controls nothing: what follows it runs once, whatever the condition says.',
    idea: 'A semicolon alone is a whole statement that does nothing. Straight after the brackets, it becomes the body of the `{name}`.',
  },
  'not-called': {
    seen: '`{code}` is named here, but nothing happens.',
    idea: 'Naming a function does not run it. It has to be called, even if it takes no arguments.',
  },
  'square-call': {
    seen: '`{code}` is a function, and here it is used as if it were a list.',
    idea: 'Square brackets pick an item out. Calling a function takes another kind.',
  },
  'gives-nothing': {
    seen: 'What `{name}` gives back is used here, and that is always None.',
    idea: '`{name}` changes the list itself and returns nothing. Let it do its work in a statement of its own, and go on with the list.',
  },
  'result-unused': {
    seen: '`{code}` works out a value, which is then lost.',
    idea: 'This call changes nothing: it gives back a new value. That value has to be kept or passed on.',
  },
  'prints-not-returns': {
    seen: '`{name}` shows its answer on the screen, but its caller gets None.',
    idea: 'Printing is for a person to read. A function hands its answer to the code that called it by returning it.',
  },
  'never-returns': {
    seen: 'Whatever `{name}` works out, its caller gets None.',
    idea: 'A function gives back only what it returns. Which value is the answer, and at what point is it complete?',
  },
  'open-end': {
    seen: 'On some input, `{name}` reaches its end without a return, and so gives None.',
    idea: 'Every way through a function needs an answer. When does none of your returns run? Think of a loop that finds nothing, or has nothing to go through.',
  },
  'stuck-loop': {
    seen: 'Once this loop starts it cannot end: nothing in it changes `{code}`.',
    idea: 'Each pass must change something that the condition tests. Which variable should move on, and which one does?',
  },
  'first-pass': {
    seen: 'The loop never gets to a second pass: every way through its body leaves it.',
    idea: 'An answer that depends on all the items can only be given once the loop has seen them all. Leave early only when one item settles it.',
  },
  'reset-in-loop': {
    seen: '`{name}` starts again on every pass, so after the loop it holds only what the last pass added.',
    idea: 'Something that a loop builds up gets its starting value once, before the loop.',
  },
  'never-reset': {
    seen: 'When the inner loop starts again, `{name}` still holds what it gathered the time before.',
    idea: 'Something that is worked out afresh for each pass of the outer loop must get its starting value in each pass.',
  },
  'changed-while-iterated': {
    seen: '`{name}` changes length while this loop is going through it.',
    idea: 'When an item is added or removed the others shift, and the loop loses its place. Go through one list, and change another.',
  },
  retested: {
    seen: 'Line {line} changes `{name}`, and this test then sees the new value.',
    idea: 'Separate `if`s are all tried, one after another. If only one of them should apply, they must be branches of one choice.',
  },
  'dead-branch': {
    seen: 'This branch can never run: whenever its test is true, an earlier one, as on line {line}, has already been taken.',
    idea: 'Only the first true test of a chain counts. Each test must tell its case from the later ones, or the narrower case must come first.',
  },
  'true-for-all': {
    seen: '`{code}` is true whatever `{name}` is.',
    idea: 'With "or", one true side is enough. Try to find a value that makes every side false, and think whether you meant that all must hold.',
  },
  'true-for-none': {
    seen: '`{code}` is false whatever `{name}` is.',
    idea: 'With "and", every side must hold at once, and no value can do that here. Think whether one side should be enough.',
  },
  'uncompared-value': {
    seen: '`{code}` is never compared with `{name}`: it counts as true or false all by itself.',
    idea: 'Each side of an "or" or an "and" must be a whole test. The comparison on the left does not carry over.',
  },
  'string-identity': {
    seen: '`{code}` does not look at the letters of the two strings.',
    idea: 'For objects, this operator asks whether they are the very same one. Strings with the same text are compared by a method.',
  },
  'unequal-lengths': {
    seen: '`{code}` can never be equal to `{word}`: they differ in length.',
    idea: 'Count the characters on each side. A piece that is cut from one position to another leaves the second one out.',
  },
  'empty-test-in-loop': {
    seen: 'This test is never true: when `{name}` is empty, the body of the loop does not run at all.',
    idea: 'A loop over nothing makes no passes, so that case has to be dealt with outside it.',
  },
  'own-item-test': {
    seen: 'This test comes out the same every time: the item has just been taken from `{name}`.',
    idea: 'Every item of a list is in that list. Which collection did you mean to look in?',
  },
  'integer-division': {
    seen: '`{code}` divides one whole number by another, so the fraction is lost.',
    idea: 'The types of the two sides decide how a division is done, not where the result goes. One side must be a real number first.',
  },
  'changes-parameter': {
    seen: 'The change to `{name}` is gone when `{within}` ends: the caller never sees it.',
    idea: 'A parameter is only a copy of what was passed. To reach the caller, the function must work on the original, or return the new value.',
  },
  'changes-item': {
    seen: 'This changes `{name}`, but not the collection that the loop goes through.',
    idea: 'The variable of the loop is a copy, which the next pass replaces. Check what you meant to change, and change that itself.',
  },
  'changes-copy': {
    seen: '`{name}` is a copy, so changing it leaves the original as it was.',
    idea: 'Setting one variable from another copies the whole value. To change the original, refer to it instead of copying it.',
  },
};
