import type { Causes } from './cause.js';

const PRINTED = 'On the failing test, the first wrong output is printed there.';
const RETURNED = 'On the failing test, the wrong answer is returned there.';
const BY_HAND = 'Work the test out on paper';
const SET_ONCE = `${BY_HAND}, and print the value just after line {lines}. If it is right there, the wrong thing is used afterwards. If not, check what line {lines} is given, and when it runs.`;
const SET_OFTEN = `${BY_HAND}, and print the value just after each of lines {lines}. The first that differs from your working, or runs when it should not, is where to look.`;

/** These say where a run goes wrong, which need not be the line to change. */
export const COMPARISONS: Causes = {
  'wrong-output': {
    seen: `${PRINTED} The mistake may be made earlier.`,
    idea: `${BY_HAND}. Should this line run at that moment? If so, compare what it prints with what is wanted, blanks and line ends too. If not, check the conditions that lead to it.`,
  },
  'wrong-printed-value': {
    seen: `${PRINTED} It comes from \`{value}\`.`,
    idea: `${BY_HAND}, and print \`{value}\` each time that your program changes it. The first change that differs from your working is where to look.`,
  },
  'wrong-output-set-once': { seen: `${PRINTED} What it prints is set on line {lines}.`, idea: SET_ONCE },
  'wrong-output-set-often': { seen: `${PRINTED} What it prints is set on lines {lines}.`, idea: SET_OFTEN },
  'extra-output': {
    seen: 'On the failing test, all the right output has been printed already when this line prints more.',
    idea: 'Why does your program get here again, or at all? Check where its loop ends, and whether the problem asks for this output.',
  },
  'short-output': {
    seen: 'On the failing test, your output is right as far as it goes. This line prints the last of it, and the rest never comes.',
    idea: `${BY_HAND}. Which line should print next? Is a loop missing, or does a loop or condition keep that line from running?`,
  },
  'wrong-result': {
    seen: RETURNED,
    idea: `${BY_HAND}. Should the function stop at this line? If so, check each part of what it returns. If not, check the conditions that lead here.`,
  },
  'wrong-result-set-once': { seen: `${RETURNED} What it uses is set on line {lines}.`, idea: SET_ONCE },
  'wrong-result-set-often': { seen: `${RETURNED} What it uses is set on lines {lines}.`, idea: SET_OFTEN },
  'failing-branch': {
    seen: 'I tried many inputs. Every one that gets to this line ends in a wrong answer, and most of the others come out right. The line itself may be right: it shows which kind of input goes wrong.',
    idea: 'Make up a small input that takes this branch, and work it out on paper. Print your variables before and after the branch, and find the first value that differs.',
  },
  'wrong-function': {
    seen: 'With a correct `{name}` in place of yours, the rest of your program passes every test.',
    idea: 'Try `{name}` on a small example that you have worked out on paper, and print its variables after each step. The bug is just before the first value that differs.',
  },
};
