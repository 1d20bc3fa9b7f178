/** A call: what leads up to it, what it should give, raise or print, and what it did. */
import type { Call, Run } from '../../../sandboxes/sandbox.js';
import { inline, type Part, type Reply, say, text } from '../../common/index.js';
import { type Failure, isMatch, type Problem, printedBy } from '../../problem/index.js';
import { clipped } from '../clip.js';
import { type Claim, claimOf } from './claims.js';
import { nearDifference, OUTPUT } from './difference.js';
import { isLeak, whatWentWrong } from './ending.js';
import { describeSurroundings, inputBlock } from './given.js';
import { asPrinted, type Compared, compareOutputs, requirement } from './outputs.js';
import { statementsBlock, withoutPatches } from './statements.js';
import { named, type Subject, subjectOf } from './subjects.js';

const NO_VALUE = ['None', 'null', 'void', ''];
const REPORT = { chars: 300, lines: 6 };
/** These say only that the claim is false. */
const EMPTY_REPORT =
  /Expected (TRUE|FALSE|Non-NULL)|Evaluated To FALSE|is not (true|false)|unexpectedly None|not to be null/;

/** With the framework's own message, if the call is from a unit test that has run. */
type Told = Compared & Pick<Failure, 'reported'>;

const value = (content: string): Part => inline(clipped(content, OUTPUT.chars) || 'nothing');

/** The exception in the answer of a call that expects one. */
function raisedIn({ raises }: Call, answer: string): { type: string; message: string | null } | null {
  const start = `raises ${raises?.type}`;
  if (!raises || !answer.startsWith(start)) return null;
  return { type: raises.type, message: raises.message ? answer.slice(start.length + ': '.length) : null };
}

/** It goes on from "should give …". */
function whatItGave(call: Call, run: Run, shown: string, raised: string, did: string): Part[] {
  if (run.ending !== 'finished') return [', but your code ', ...whatWentWrong(run)];
  const exception = raisedIn(call, run.output);
  if (exception) return [`, but yours ${raised} `, value(exception.type), '.'];
  const printedInstead = run.printed?.trim() && NO_VALUE.includes(run.output);
  const note = printedInstead ? ' It printed something, but the test looks only at what the function returns.' : '';
  return [`, but ${did} `, value(shown), `.${note}`];
}

/** It goes on from the call's text. */
function compareAnswers(call: Call, { test, run }: Compared, problem: Problem, { should, did }: Subject): Part[] {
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
  const comparison = test.compare ?? problem.compare;
  const lacked = isMatch(comparison) && requirement(comparison, run.output);
  if (lacked) return [' gives a value that should ', ...lacked, ...whatItGave(call, run, run.output, raised, did)];
  const [wanted, given] = nearDifference(test.expected, run.ending === 'finished' ? run.output : '');
  // A made-up input may expect something else than the test that it was made from.
  const name = (answer: string) => named(call, answer, 'unit' in test ? test.expected : null);
  return [` ${should} `, value(name(wanted)), ...whatItGave(call, run, name(given), raised, did)];
}

/** `who` is the test. */
export function describeReport(who: string, reported = ''): Reply {
  const message = clipped(reported.trim(), REPORT.chars, REPORT.lines);
  if (message.includes('\n')) return [text(`${who} reports:`), statementsBlock(message)];
  return message ? say(`${who} reports: `, inline(message)) : [];
}

function outcomeOf(call: Call, compared: Compared, problem: Problem, claim: Claim | null): Part[] {
  const { run } = compared;
  if (claim)
    return [
      ...claim.due,
      ', but ',
      ...(run.ending === 'finished' ? [`${claim.broken}.`] : ['your code ', ...whatWentWrong(run)]),
    ];
  const subject = subjectOf(call, problem.suites !== undefined);
  return [...subject.parts, ...compareAnswers(call, compared, problem, subject)];
}

/** `subject` is such as "Test 2", or "I made up a test". `runs` goes on from it, before a block of code. */
export function describeCall(
  { subject, runs }: { subject: Part[]; runs: string },
  given: Call,
  compared: Told,
  problem: Problem,
): Reply {
  const { test, run, reported = '' } = compared;
  const call = withoutPatches(given);
  const typed = call.stdin?.trim() ? [text('The input is:'), inputBlock(call.stdin)] : [];
  const around = [...describeSurroundings(call), ...typed];
  if (call.prints && !raisedIn(call, test.expected)) {
    const printed = asPrinted(compared, printedBy(test.expected), printedBy(run.output));
    const code = statementsBlock(`${call.setup ?? ''}\n${call.text}`);
    return [text(...subject, `${runs}:`), code, ...around, ...compareOutputs(printed, problem)];
  }
  const claim = isLeak(run) ? null : claimOf(call, test.expected);
  const outcome = outcomeOf(call, compared, problem, claim);
  const isTelling = claim && run.ending === 'finished' && !EMPTY_REPORT.test(reported);
  const report = isTelling ? describeReport('The test', reported) : [];
  const { setup = call.setup } = claim ?? {};
  if (!setup?.trim()) return [...say(...subject, ': ', ...outcome), ...around, ...report];
  const code = statementsBlock(setup, call.text);
  return [text(...subject, `${runs}:`), code, ...around, text('Then ', ...outcome), ...report];
}
