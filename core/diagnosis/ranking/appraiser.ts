/** Of several changes that pass, tells which a TA would make. */

import { LRUCache } from 'lru-cache';
import { definedFunctions } from '../../problem/index.js';
import {
  compose,
  contains,
  type Edit,
  lex,
  type Program,
  parse,
  render,
  type Statement,
  statementAt,
} from '../../program/index.js';
import { otherSources, referenceFor } from '../files/context.js';
import { prints } from '../proposers/mutation/separators.js';
import type { Library } from '../proposers/peer/library.js';
import { OWN_PRICES } from '../search/effort.js';
import type { RepairTask } from '../search/task.js';
import { countBypassed, replacesApproach, usesIdleValue } from './bypass.js';
import { FLAWS, type Grounds, rareOperatorsIn, SUITE_FLAWS, wordsIn } from './flaws.js';
import { linesChanged, type Revision, revisionOf, type Swap, textsOf } from './revision.js';
import { Usualness } from './usualness.js';

export interface Appraisal {
  /** Tokens to add to the change's size: about 0 for an ordinary one, and less for a likely slip with its usual mend. */
  oddness: number;
  flaws: string[];
  /** It only fits the tests. */
  ruledOut: boolean;
  /** It puts another approach in the place of the student's. */
  foreign: boolean;
}

/** How the change came to be tried. */
export interface Provenance {
  /** Of its least likely edit, as proposers give it, summed over those that agree. */
  weight?: number;
  rule: string | null;
}

/** The weights between which a proposer's opinion counts, and that of an ordinary edit. */
const WEIGHTS = { least: 0.002, ordinary: 0.3, most: 2 };
/** Tokens for each unit of these. */
const PRICES = {
  logWeight: 0.6,
  usualness: 1,
  bypassedToken: 0.5,
  certainClue: 3,
  clue: 1,
  strayPrint: 4,
  mend: 2,
  furtherPlace: 1,
  leftUnset: 6,
  idleValue: 2,
};
/** A fix in more places than this is a long one, and its size says so already. */
const MAX_PLACES = 4;
/** A number or an operator is the problem's own if this share of the correct programs has it. */
const OWN_SHARE = 0.1;
const SAMPLED_PROGRAMS = 40;
/** A change is looked at as a lead, as an offer and for the shortlist, and parsing it is most of each look. */
const KEPT_REVISIONS = 64;

/** Of an edit with this weight, beside an ordinary one. */
export function logLikelihood(weight = WEIGHTS.ordinary): number {
  return Math.log(Math.min(WEIGHTS.most, Math.max(WEIGHTS.least, weight)) / WEIGHTS.ordinary);
}

function sharedBy<T>(programs: T[][]): T[] {
  const sets = programs.map((items) => new Set(items));
  const isShared = (item: T): boolean => sets.filter((set) => set.has(item)).length >= OWN_SHARE * sets.length;
  return [...new Set(programs.flat())].filter(isShared);
}

const numbersIn = (text: string): number[] => (text.match(/\d+(\.\d+)?/g) ?? []).map(Number);

const habits = new WeakMap<Library, { numbers: number[]; operators: string[] }>();

/** What a good share of the correct programs has. */
function habitsOf({ index: { library }, grammar }: RepairTask): { numbers: number[]; operators: string[] } {
  const known = habits.get(library);
  if (known) return known;
  const programs = library.programs.slice(0, SAMPLED_PROGRAMS).map((source) => lex(grammar, source));
  const numbers = sharedBy(programs.map((tokens) => tokens.filter((text) => /^\d/.test(text)).flatMap(numbersIn)));
  const found = { numbers, operators: sharedBy(programs.map(rareOperatorsIn)) };
  habits.set(library, found);
  return found;
}

function groundsOf(task: RepairTask): Grounds {
  const { problem, index } = task;
  const { numbers: shared, operators } = habitsOf(task);
  return {
    numbers: new Set([...numbersIn(problem.statement), ...numbersIn(referenceFor(problem)), ...shared]),
    needed: new Set(problem.suites ? numbersIn(referenceFor(problem)) : []),
    elsewhere: new Set(otherSources(problem).flatMap(definedFunctions)),
    operators: index.vouched ? new Set(operators) : null,
    words: new Set(problem.tests.flatMap(({ expected }) => wordsIn(expected))),
  };
}

/** Prints that should not be there are one small slip, however long they are. */
function strayPrintDiscount({ before, swaps }: Revision): number {
  const removals = swaps.filter(({ gone, come }) => come.length === 0 && gone.length > PRICES.strayPrint);
  const stray = removals.filter(({ gone }) => {
    // Among like statements, the difference may begin a few tokens early or late.
    const whole = before.statements.filter(
      (each) =>
        prints(before, each) && 2 * gone.filter((token) => contains(each, token)).length > each.last - each.first,
    );
    return whole.reduce((sum, { first, last }) => sum + last - first, 0) === gone.length;
  });
  return stray.reduce((sum, { gone }) => sum + gone.length - PRICES.strayPrint, 0);
}

/** Statements that change, each in a way of its own. One slip is likelier than several of the same size in all. */
function countPlaces({ before, swaps }: Revision): number {
  const changes = new Map<Statement | undefined, string>();
  for (const { gone, come, at } of swaps) {
    const token = before.tokens[at.before];
    const statement = token && statementAt(before, token);
    if (statement?.kind !== 'declaration' || gone.length > 0)
      changes.set(statement, `${changes.get(statement) ?? ''} ${textsOf(gone)} ${textsOf(come)}`);
  }
  return Math.max(1, Math.min(MAX_PLACES, new Set(changes.values()).size));
}

export class Appraiser {
  private readonly usualness: Usualness;
  private readonly revisions = new LRUCache<string, Revision>({ max: KEPT_REVISIONS });
  private grounds: Grounds | undefined;

  constructor(
    private readonly task: RepairTask,
    readonly program: Program,
  ) {
    this.usualness = new Usualness(task.index.library, program);
  }

  revisionTo(code: string): Revision {
    const revision = this.revisions.get(code) ?? revisionOf(this.program, parse(this.program.language, code));
    this.revisions.set(code, revision);
    return revision;
  }

  appraise(revision: Revision, { weight = WEIGHTS.ordinary, rule }: Provenance): Appraisal {
    const { task } = this;
    task.work.spend(OWN_PRICES.appraising * revision.after.tokens.length);
    this.grounds ??= groundsOf(task);
    const { grounds } = this;
    // What mends a certain fault has its reason, however it looks: the second of two `free`s has to go.
    const isVouched = task.clues.some(({ certain, cause }) => certain && cause === rule);
    const known = task.extrasAdvise ? [...FLAWS, ...SUITE_FLAWS] : FLAWS;
    const flaws = known.filter((flaw) => (!isVouched || flaw.evenInMend) && flaw.isIn(revision, grounds));
    const bypassed = countBypassed(revision, task.callers);
    const against = flaws.reduce((sum, { price }) => sum + price, PRICES.bypassedToken * bypassed);
    const scatter = isVouched || rule === 'wording' ? 0 : PRICES.furtherPlace * (countPlaces(revision) - 1);
    const usualness = this.usualness.of(revision.after);
    return {
      oddness:
        against +
        scatter +
        (this.leavesUnset(revision) ? PRICES.leftUnset : 0) -
        (task.extrasAdvise && usesIdleValue(revision) ? PRICES.idleValue : 0) -
        PRICES.logWeight * logLikelihood(weight) -
        PRICES.usualness * usualness -
        this.support(revision) -
        Math.max(
          strayPrintDiscount(revision),
          this.mendDiscount(revision, rule),
          this.wordingDiscount(revision, { weight, rule }),
        ),
      flaws: flaws.map(({ name }) => name),
      ruledOut: flaws.some(({ rulesOut }) => rulesOut),
      foreign: !isVouched && rule !== 'wording' && replacesApproach(revision, bypassed),
    };
  }

  /** The mend of a plain fact is one small slip too, though it may move a whole line. */
  private mendDiscount({ after }: Revision, rule: string | null): number {
    const { task } = this;
    const clues = task.clues.filter(
      ({ certain, cause, evidence }) => certain && cause === rule && evidence?.kind === 'fact',
    );
    // By its effect on the text: an edit's own cost counts a moved line twice, and would cover other changes too.
    const sizeOf = (mend: Edit): number => task.costOf(render(task.code, compose([mend]) ?? []));
    const size = Math.max(0, ...clues.slice(0, 1).flatMap(({ mends }) => mends.map(sizeOf)));
    return size > PRICES.mend ? Math.max(0, Math.min(size, task.costOf(after.source)) - PRICES.mend) : 0;
  }

  /** If the output's text is all that has to change, the student's logic is right, and is better left alone. */
  private wordingDiscount({ after }: Revision, { weight = 0, rule }: Provenance): number {
    return rule === 'wording' && weight >= WEIGHTS.most ? this.task.costOf(after.source) / 2 : 0;
  }

  /** A variable was read with no value, and only loops' heads change, so that they happen to give it one. */
  private leavesUnset({ before, swaps }: Revision): boolean {
    const unset = this.task.clues.filter(({ certain, cause }) => certain && cause === 'unset-variable');
    const inLoopHead = ({ at, come }: Swap): boolean => {
      const token = before.tokens[at.before];
      const isNamed = unset.some(({ names }) => textsOf(come).includes(names?.name ?? ''));
      return !!token && !isNamed && statementAt(before, token)?.kind === 'loop';
    };
    return unset.length > 0 && swaps.every(inLoopHead);
  }

  private support(revision: Revision): number {
    const lines = linesChanged(revision);
    const clues = this.task.clues.filter(({ place }) => lines.includes(place.line));
    return Math.max(0, ...clues.map(({ certain }) => (certain ? PRICES.certainClue : PRICES.clue)));
  }
}
