/** Plain facts: mistakes that the syntax tree shows, with nothing run. */
import type { Failure, Problem } from '../../../problem/index.js';
import { lineAt, type Program, parse } from '../../../program/index.js';
import { type EvidenceSource, placeAt } from '../clue.js';
import { danglingElses, unbracedBodies } from './braces.js';
import { deadBranches, retests, settledTests, straySemicolons } from './branches.js';
import { firstLetters } from './commands.js';
import { itemCopies, localCopies, parameterCopies } from './copies.js';
import type { Detector, Fact, Subject } from './fact.js';
import { prompts, severalReaders } from './input.js';
import { blankReads, endlessReads, untestedEnds } from './input-ends.js';
import { keptLocals, looseNodes, selfLinks, unsetGlobals } from './links.js';
import { changedLists, firstPass, foregoneTests, resetTotals, staleTotals } from './loops.js';
import { extraPrints } from './output.js';
import { unreadInput } from './reading.js';
import { movedPointers, sameItems, unreadArrays, unsetMembers } from './records.js';
import { staleFlags, unevenResets } from './resets.js';
import { missingResults, missingReturns, openEnds, uncalled, unusedResults } from './results.js';
import { brokenSwaps, sameOperands, unlikeMembers } from './slips.js';
import { drivers, mainGuards, misnamed, neverCalled } from './start.js';
import { unwrittenParts } from './stubs.js';
import { stuckLoops } from './stuck.js';
import { digitCodes, keptNewlines, misspeltWords, strcmpResults } from './text.js';
import { stringIdentities, unequalLengths, wholeDivisions } from './values.js';

/** What keeps the program from running at all comes first, and what correct programs sometimes do comes last. */
const DETECTORS: readonly Detector[] = [
  mainGuards,
  neverCalled,
  misnamed,
  drivers,
  severalReaders,
  prompts,
  endlessReads,
  untestedEnds,
  straySemicolons,
  danglingElses,
  uncalled,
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
  staleFlags,
  unevenResets,
  openEnds,
];

const references = new WeakMap<Problem, Program>();

export function subjectOf(program: Program, problem: Problem, failure: Failure | null): Subject {
  const reference = references.get(problem) ?? parse(problem.language, problem.reference);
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
  examine: async ({ problem }, program, { failure }) => unwrittenParts(subjectOf(program, problem, failure)),
};
