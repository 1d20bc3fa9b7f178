/** Plain facts: mistakes that the syntax tree shows, with nothing run. */

import type { Failure, Problem } from '../../../problem/index.js';
import { lineAt, type Program, parse, type Routine } from '../../../program/index.js';
import { referenceFor } from '../../files/context.js';
import { type EvidenceSource, placeAt } from '../clue.js';
import { comesInParts, testsWaiting } from '../waiting.js';
import { repeatedRows, secondNames } from './aliases.js';
import { missingLowerBounds } from './bounds.js';
import { danglingElses, unbracedBodies } from './braces.js';
import { deadBranches, retests, settledTests, straySemicolons } from './branches.js';
import { firstLetters } from './commands.js';
import { itemCopies, localCopies, parameterCopies } from './copies.js';
import type { Detector, Fact, Subject } from './fact.js';
import { localsForFields, selfAssignments } from './fields.js';
import { reopenedFiles } from './files.js';
import { prompts, severalReaders } from './input.js';
import { blankReads, endlessReads, untestedEnds } from './input-ends.js';
import { leaks } from './leaks.js';
import { keptLocals, looseNodes, selfLinks, unsetGlobals } from './links.js';
import { changedLists, firstPass, foregoneTests, resetTotals, staleTotals } from './loops.js';
import {
  methodCalls,
  misspeltSpecials,
  selflessMethods,
  thrownPointers,
  uncalledQuestions,
  unthrown,
} from './methods.js';
import { extraPrints } from './output.js';
import { unreadInput } from './reading.js';
import { movedPointers, sameItems, unreadArrays, unsetMembers } from './records.js';
import { staleCounts, staleFlags, unevenResets } from './resets.js';
import { missingResults, missingReturns, openEnds, uncalled, unusedResults } from './results.js';
import { aliasedFields, exposedFields, sharedDefaults, sharedFields } from './sharing.js';
import { brokenSwaps, sameOperands, unlikeMembers } from './slips.js';
import { drivers, mainGuards, misnamed, neverCalled } from './start.js';
import { isConstructor, isStub, unwrittenParts } from './stubs.js';
import { stuckLoops } from './stuck.js';
import { digitCodes, keptNewlines, keptSeparators, misspeltWords, strcmpResults, strcmpVerdicts } from './text.js';
import { stringIdentities, unequalLengths, wholeDivisions } from './values.js';

/** What keeps the program from running at all comes first, and what correct programs sometimes do comes last. */
const DETECTORS: readonly Detector[] = [
  mainGuards,
  neverCalled,
  misnamed,
  misspeltSpecials,
  selflessMethods,
  selfAssignments,
  localsForFields,
  methodCalls,
  unthrown,
  thrownPointers,
  repeatedRows,
  leaks,
  drivers,
  severalReaders,
  prompts,
  endlessReads,
  untestedEnds,
  straySemicolons,
  danglingElses,
  uncalled,
  uncalledQuestions,
  missingResults,
  missingReturns,
  stuckLoops,
  unreadInput,
  strcmpResults,
  keptNewlines,
  misspeltWords,
  firstLetters,
  unsetGlobals,
  keptLocals,
  selfLinks,
  looseNodes,
  sameItems,
  movedPointers,
  digitCodes,
  brokenSwaps,
  parameterCopies,
  localCopies,
  firstPass,
  resetTotals,
  reopenedFiles,
  retests,
  unsetMembers,
  unreadArrays,
  settledTests,
  stringIdentities,
  unequalLengths,
  foregoneTests,
  unusedResults,
  itemCopies,
  wholeDivisions,
  deadBranches,
  changedLists,
  unlikeMembers,
  sameOperands,
  unbracedBodies,
  extraPrints,
  blankReads,
  staleTotals,
  staleCounts,
  staleFlags,
  unevenResets,
  openEnds,
  sharedFields,
  sharedDefaults,
  aliasedFields,
  exposedFields,
  secondNames,
  missingLowerBounds,
  strcmpVerdicts,
  keptSeparators,
];

/** With no solution, the starter still names what has to be written. */
const starterFor = ({ starter, settings }: Problem): string =>
  starter?.find(({ name }) => name === settings.name)?.text ?? '';

const references = new WeakMap<Problem, Program>();

export function subjectOf(program: Program, problem: Problem, failure: Failure | null): Subject {
  const reference = references.get(problem) ?? parse(problem.language, referenceFor(problem) || starterFor(problem));
  references.set(problem, reference);
  return { program, problem, reference, failure };
}

export function factsOf(subject: Subject): Fact[] {
  // A tree with errors in a program that compiles is the parser's misreading, often of a macro.
  return subject.program.hasErrors ? [] : DETECTORS.flatMap((detect) => detect(subject));
}

export const facts: EvidenceSource = {
  async examine({ problem }, program, { failure }) {
    return factsOf(subjectOf(program, problem, failure)).map(({ at, cause, names, certain, mends = [] }) => {
      const line = lineAt(program.source, at.start);
      return {
        place: placeAt(program, line),
        cause,
        // For a cause whose mend may lie on another line.
        names: { at: String(line), ...names },
        evidence: { kind: 'fact' },
        certain,
        mends: mends.filter((mend) => mend !== null),
      };
    });
  },
};

export const stubs: EvidenceSource = {
  async examine(task, program, grade) {
    const subject = subjectOf(program, task.problem, grade.failure);
    if (!comesInParts(task) || task.problem.tests[0]?.input.kind === 'stdin') return unwrittenParts(subject);
    const isRightlyEmpty = ({ name }: Routine): boolean =>
      task.problem.reference !== '' && subject.reference.routines.some((model) => model.name === name && isStub(model));
    // Nothing of a class works before its constructor does. After that, the tests' own order is the one to follow.
    const needed = [...(await testsWaiting(task, program, grade))]
      .filter(([stub, tests]) => tests.length > 0 && !isRightlyEmpty(stub))
      .sort(
        ([a, [first = 0]], [b, [other = 0]]) => Number(isConstructor(b)) - Number(isConstructor(a)) || first - other,
      );
    return unwrittenParts(
      subject,
      needed.map(([stub]) => stub),
    );
  },
};
