/** Evidence for C and C++, from the compiler's warnings and from runs under its sanitizers. */

import type { Inspection, Warning } from '../../../../sandboxes/inspection.js';
import { stdinOf } from '../../../../sandboxes/sandbox.js';
import { passesAll, type Test } from '../../../problem/index.js';
import type { Program } from '../../../program/index.js';
import type { Evidence } from '../../diagnosis.js';
import type { RepairTask } from '../../search/task.js';
import { type Clue, type EvidenceSource, type Graded, lineOf, placeAt } from '../clue.js';
import { isOwnThrow } from '../exceptions.js';
import { explainFault } from './faults.js';
import { unmatchedPunctuation } from './formats.js';
import { localAddress, localsByPointer } from './lifetime.js';
import { neverReturning, voidMain, withTraps } from './returns.js';
import { suspectsOf } from './slips.js';
import type { Suspect } from './suspect.js';
import { unstarted, warnedUnset } from './unset.js';
import { unsetBlocks, unstartedMembers } from './unset-items.js';
import { explainWarnings } from './warnings.js';
import { narrowInput } from './widen.js';

/** Tests that are run under the sanitizers, at some 20 ms each. */
const MAX_TESTS = 8;
/** Faults that say nothing of a program whose own runs end well. The sanitizers need more stack, and hashes overflow. */
const HARMLESS = ['recursion', 'stack-full', 'overflow', 'abort'];

/** The failure that the student is shown comes first, then the other failures, public before hidden. */
function testsToRun({ problem }: RepairTask, { mask, failure }: Graded): Test[] {
  const rank = (test: Test): number =>
    problem.tests.indexOf(test) + 1 === failure?.number
      ? 0
      : 1 + 2 * Number(mask[problem.tests.indexOf(test)]) + Number(!test.public);
  return problem.tests.toSorted((a, b) => rank(a) - rank(b)).slice(0, MAX_TESTS);
}

const inspections = new WeakMap<Program, Promise<Inspection | undefined>>();

/** Both sources read one inspection. */
function inspect(task: RepairTask, program: Program, grade: Graded): Promise<Inspection | undefined> {
  const { sandbox, problem } = task;
  const inputs = testsToRun(task, grade).map(({ input }) => input);
  const known = inspections.get(program);
  const inspection = known ?? Promise.resolve(sandbox.inspect?.(withTraps(program), inputs, problem.settings));
  inspections.set(program, inspection);
  return inspection;
}

/** A suspect's guesses go in a clue of their own, which is never a step unless the tests bear it out. */
function cluesOf(program: Program, suspects: Suspect[], evidence: Evidence): Clue[] {
  return suspects.flatMap(({ cause, line, names, doubtful, mends = [], guesses = [] }) => {
    const known = Object.entries({ ...names, line: String(line) }).filter(([, name]) => name !== undefined);
    const finding = { place: placeAt(program, line), cause, names: Object.fromEntries(known), evidence };
    const guessed = { ...finding, certain: false, mends: guesses.filter((edit) => edit !== null) };
    const made = mends.filter((edit) => edit !== null);
    const related = made.flatMap(({ pieces }) => pieces.map((each) => lineOf(program, each)));
    const clue = { ...finding, certain: !doubtful, mends: made, related };
    return guessed.mends.length > 0 ? [clue, guessed] : [clue];
  });
}

function unsetVariables(program: Program, { warnings, fault, unset }: Inspection): Suspect[] {
  const isSeen = ({ kind, line }: Warning): boolean =>
    /unset$/.test(kind) && (unset === 'stack' || line === fault?.line || (kind === 'unset' && fault !== null));
  const warned = warnedUnset(program, warnings.filter(isSeen));
  return warned.length > 0 || unset !== 'stack' ? warned : [...unstarted(program), ...unstartedMembers(program)];
}

/** With small numbers an overflow comes of some other mistake, and a wider type would not help. */
function mayOverflow({ source }: Program, line: number, { input, expected }: Test): boolean {
  const multiplies = source.split('\n')[line - 1]?.includes('*');
  return (multiplies ? /\d{5}/ : /\d{9}/).test(`${input.text} ${expected}`);
}

function faultClues(task: RepairTask, program: Program, grade: Graded, { fault }: Inspection): Clue[] {
  const test = fault && testsToRun(task, grade)[fault.input];
  if (!fault || !test || (fault.kind === 'abort' && task.problem.suites && isOwnThrow(program, fault.line))) return [];
  const number = task.problem.tests.indexOf(test) + 1;
  const isShown = number === grade.failure?.number;
  const endsWell = grade.mask[number - 1] === '1' || (isShown && grade.failure?.run.ending === 'finished');
  if (fault.kind === 'overflow' ? grade.mask[number - 1] === '1' : endsWell && HARMLESS.includes(fault.kind)) return [];
  // Of a hidden test, only the line and the cause are told.
  const suspects = explainFault(program, fault, task.problem.statement).map(({ names = {}, ...suspect }) =>
    test.public ? { ...suspect, names } : suspect,
  );
  const doubtful = fault.kind === 'overflow' && !mayOverflow(program, fault.line, test);
  return cluesOf(program, doubtful ? suspects.map((each) => ({ ...each, doubtful })) : suspects, {
    kind: 'crash',
    line: fault.line,
    test: test.public ? number : null,
  });
}

function hasLargeNumbers(inputs: string): boolean {
  const numbers = inputs.match(/(?<![\d.])\d{10,19}(?![\d.])/g) ?? [];
  return numbers.some((digits) => Number(digits) >= 2 ** 31);
}

/** What the text shows, for a program that fails a test. */
function slips(task: RepairTask, program: Program, grade: Graded, { warnings }: Inspection): Suspect[] {
  const badStatus = grade.failure?.run.error?.message.startsWith('exit status') ?? false;
  const inputsOf = (tests: Test[]): string => tests.map(({ input }) => stdinOf(input)).join('\n');
  const shown = inputsOf(task.problem.tests.filter((test) => test.public));
  return [
    ...neverReturning(program, warnings),
    ...suspectsOf(program, shown.trim() ? unmatchedPunctuation(program, shown) : []),
    ...voidMain(program).map((suspect) => ({ ...suspect, doubtful: !badStatus })),
    ...explainWarnings(program, warnings),
    ...(hasLargeNumbers(inputsOf(task.problem.tests)) ? narrowInput(program) : []),
  ];
}

/** Slips that can bring about any fault. */
const ROOTS = [
  'assignment-as-test',
  'no-return',
  'format-punctuation',
  'missing-address',
  'wrong-conversion',
  'missing-argument',
];

export const undefinedBehaviour: EvidenceSource = {
  seesLuck: true,
  async examine(task, program, grade) {
    const inspection = await inspect(task, program, grade);
    if (!inspection) return [];
    const { warnings, fault } = inspection;
    const [faults, fails] = [faultClues(task, program, grade, inspection), !passesAll(grade.mask)];
    const shown = fails ? slips(task, program, grade, inspection) : [];
    const dangling = fails || fault ? warnings.filter(({ kind }) => kind === 'local-address') : [];
    const roots = [
      ...shown.filter(({ cause, doubtful }) => ROOTS.includes(cause) && !doubtful),
      ...dangling.flatMap((warning) => localAddress(program, warning)),
      ...(fails ? localsByPointer(program) : []),
      ...unsetVariables(program, inspection),
    ];
    const rest = shown.filter((suspect) => !roots.includes(suspect));
    // A fault may follow from any of those, and mending it by itself would hide them.
    const seen = faults.map((clue) => (roots.length > 0 ? { ...clue, certain: false, mends: [] } : clue));
    const isSymptom = ({ cause }: Clue): boolean => cause === 'overflow' || cause === 'unset-number';
    return [
      ...cluesOf(program, roots, { kind: 'warning' }),
      ...seen.filter((clue) => !isSymptom(clue)),
      ...cluesOf(program, rest, { kind: 'warning' }),
      ...seen.filter(isSymptom),
    ];
  },
};

/** Fresh memory is mostly zero, so that this is seldom why a test fails, and is told after the other mistakes. */
export const unsetHeap: EvidenceSource = {
  seesLuck: true,
  async examine(task, program, grade) {
    const inspection = await inspect(task, program, grade);
    const suspects = inspection?.unset === 'heap' ? unsetBlocks(program) : [];
    // In a program that fails, an item is more likely left unset by a slip in its logic, far from the `malloc`.
    const isAside = ({ cause }: Suspect): boolean => cause === 'unset-block' && !passesAll(grade.mask);
    const weighed = suspects.map((suspect) => (isAside(suspect) ? { ...suspect, doubtful: true } : suspect));
    return cluesOf(program, weighed, { kind: 'warning' });
  },
};
