/** A call: what leads up to it, what it should give, raise or print, and what it did. */
import type { Call, Run } from '../../../sandboxes/sandbox.js';
import { inline, type Part, type Reply, say, text } from '../../common/index.js';
import { isMatch, type Problem, printedBy, split } from '../../problem/index.js';
import { clipped } from '../clip.js';
import { nearDifference, OUTPUT } from './difference.js';
import { isLeak, whatWentWrong } from './ending.js';
import { describeSurroundings, inputBlock, statementsBlock } from './given.js';
import { asPrinted, type Compared, compareOutputs, requirement } from './outputs.js';

const NO_VALUE = ['None', 'null', 'void', ''];

const value = (content: string): Part => inline(clipped(content, OUTPUT.chars) || 'nothing');

/** The exception in the answer of a call that expects one. */
function raisedIn({ raises }: Call, answer: string): { type: string; message: string | null } | null {
  const start = `raises ${raises?.type}`;
  if (!raises || !answer.startsWith(start)) return null;
  return { type: raises.type, message: raises.message ? answer.slice(start.length + ': '.length) : null };
}

/** It goes on from "should give …". */
function whatItGave(call: Call, run: Run, shown: string, raised: string): Part[] {
  if (run.ending !== 'finished') return [', but your code ', ...whatWentWrong(run)];
  const exception = raisedIn(call, run.output);
  if (exception) return [`, but yours ${raised} `, value(exception.type), '.'];
  const printedInstead = run.printed?.trim() && NO_VALUE.includes(run.output);
  const note = printedInstead ? ' It printed something, but the test looks only at what the function returns.' : '';
  return [', but yours gave ', value(shown), `.${note}`];
}

/** The call compares for itself, and C would write its outcome as a number. */
function isFalseClaim(call: Call, { test, run }: Compared): boolean {
  const isFalse = run.ending === 'finished' && /^(0|false)$/i.test(run.output);
  return isFalse && /^(1|true)$/i.test(test.expected) && (split(call.text, ' == ')?.length ?? 0) > 1;
}

/** It goes on from the call's text. */
function compareAnswers(call: Call, { test, run }: Compared, problem: Problem): Part[] {
  const [raise, raised] = problem.language === 'python' ? ['raise', 'raised'] : ['throw', 'threw'];
  const [due, got] = [raisedIn(call, test.expected), run.ending === 'finished' && raisedIn(call, run.output)];
  if (due && got) {
    const [wanted, given] = nearDifference(due.message ?? '', got.message ?? '');
    const own = given ? ['has the message ', value(given)] : ['has no message'];
    return [` should ${raise} `, value(due.type), ' with the message ', value(wanted), ', but yours ', ...own, '.'];
  }
  if (due) {
    const start = [` should ${raise} `, value(due.type)];
    if (run.ending !== 'finished') return [...start, ', but your code ', ...whatWentWrong(run)];
    const isVoid = NO_VALUE.includes(run.output) || call.prints;
    return [...start, ...(isVoid ? [`, but yours ${raised} nothing.`] : [', but yours gave ', value(run.output), '.'])];
  }
  if (isLeak(run)) return [' ', ...whatWentWrong(run)];
  if (isFalseClaim(call, { test, run })) return [' should be true, but with your code it is false.'];
  const comparison = test.compare ?? problem.compare;
  const lacked = isMatch(comparison) && requirement(comparison, run.output);
  if (lacked) return [' gives a value that should ', ...lacked, ...whatItGave(call, run, run.output, raised)];
  const [wanted, given] = nearDifference(test.expected, run.ending === 'finished' ? run.output : '');
  return [' should give ', value(wanted), ...whatItGave(call, run, given, raised)];
}

/** `subject` is such as "Test 2", or "I made up a test". `runs` goes on from it, before a block of code. */
export function describeCall(
  { subject, runs }: { subject: Part[]; runs: string },
  call: Call,
  compared: Compared,
  problem: Problem,
): Reply {
  const { test, run } = compared;
  const typed = call.stdin?.trim() ? [text('The input is:'), inputBlock(call.stdin)] : [];
  const around = [...describeSurroundings(call), ...typed];
  if (call.prints && !raisedIn(call, test.expected)) {
    const printed = asPrinted(compared, printedBy(test.expected), printedBy(run.output));
    const code = statementsBlock(`${call.setup ?? ''}\n${call.text}`);
    return [text(...subject, `${runs}:`), code, ...around, ...compareOutputs(printed, problem)];
  }
  const answer = [inline(clipped(call.text.replace(/\s*\n\s*/g, ' '))), ...compareAnswers(call, compared, problem)];
  if (!call.setup?.trim()) return [...say(...subject, ': ', ...answer), ...around];
  return [text(...subject, `${runs}:`), statementsBlock(call.setup), ...around, text('Then ', ...answer)];
}
