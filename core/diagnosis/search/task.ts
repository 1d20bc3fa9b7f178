import type { Run, Sandbox } from '../../../sandboxes/sandbox.js';
import type { Work } from '../../../sandboxes/work.js';
import type { ProposerName, SearchOptions } from '../../common/index.js';
import { type Grade, grade, type Mask, type Problem, passesAll, type Test } from '../../problem/index.js';
import { countUnusedTokens, distance, GRAMMARS, type Grammar, lex, parse } from '../../program/index.js';
import type { SourcedClue } from '../evidence/clue.js';
import { callersOf } from '../files/context.js';
import { losesGivenCode } from '../files/starter.js';
import type { Models } from '../proposers/models.js';
import type { Proposer } from '../proposers/proposer.js';
import type { Shortlist } from '../ranking/learned/shortlist.js';
import { Vetoes } from '../vetoes/vetoes.js';
import { type Doubts, NO_DOUBTS, otherChecksOf, withoutChecks } from './checks.js';
import { creditFor } from './credit.js';
import { budgetOf, type Effort, effortFor } from './effort.js';
import { outputLimitFor, type RepairIndex } from './repair-index.js';
import { hiddenTestDetector } from './secrets.js';

/** A fix that changes more than this share of the student's tokens, and more than about a line, is a new program. */
const REWRITE_FROM = { share: 0.5, tokens: 16 };

/** With fewer checks than this, a suite says too little to outweigh the extra tests. */
const THOROUGH_CHECKS = 5;

export interface Givens {
  sandbox: Sandbox;
  problem: Problem;
  index: RepairIndex;
  /** The student's program, against which every cost is measured. */
  code: string;
  options: SearchOptions;
  models: Models;
  proposers: readonly Proposer[];
  /** A reading of the sandbox's `work`, as is every deadline of a search. */
  deadline: number;
  /** What the sources of evidence found in the student's program. */
  clues?: readonly SourcedClue[];
  /** The mask that is searched for, by default a pass. A run earns full credit for a test by agreeing with it. */
  goal?: Mask | undefined;
}

/** What the first run of the student's own program teaches, for every later run of the request. */
export interface Calibration {
  /** The tests on which every promising candidate is scored. The rest are run only for those that pass these. */
  active: number[];
  /** Multiplies the index's step limits, for a student whose way takes far more steps than the reference's. */
  slowness: number;
  /** Whether it wastes time or memory on each of the problem's tests. It is then taken to do so on any input. */
  isWasteful: boolean;
  doubts: Doubts;
  /** The extra tests that it passes. */
  extrasPassed: Set<number>;
  /** Where single edits did most good, if the search has seen one such line. */
  promisingLine?: number | undefined;
  /** What the ranker had to choose from, and the line that it suspects if there is no step. */
  shortlist?: Shortlist;
  likelyLine?: number | undefined;
}

/** One request's search: what is the same whichever program is being edited. */
export class RepairTask {
  readonly sandbox: Sandbox;
  readonly problem: Problem;
  readonly index: RepairIndex;
  readonly code: string;
  readonly deadline: number;
  readonly goal: Mask;
  /** The problem's tests, their other checks, and the extra tests. Tests are known everywhere by their index here. */
  readonly tests: Test[];
  /** For each of the problem's tests and other checks, the test that it counts towards. */
  readonly owners: number[];
  readonly outputLimit: number;
  readonly grammar: Grammar;
  readonly effort: Effort;
  readonly tokens: string[];
  readonly calibration: Calibration;
  readonly vetoes: Vetoes;
  private readonly credits: Map<string, number>[];
  private readonly holdsHiddenTest: (changed: string) => boolean;

  constructor(
    readonly givens: Givens,
    calibration?: Calibration,
  ) {
    const { problem, index, code } = givens;
    [this.sandbox, this.problem, this.index, this.code] = [givens.sandbox, problem, index, code];
    this.deadline = givens.deadline;
    this.goal = givens.goal ?? '1'.repeat(problem.tests.length);
    // A program that is meant to fail some tests will fail some extra ones.
    const [checks, extras] = passesAll(this.goal) ? [otherChecksOf(problem), index.extraTests] : [[], []];
    this.tests = [...problem.tests, ...checks.map(({ test }) => test), ...extras];
    this.owners = [...this.official, ...checks.map(({ owner }) => owner)];
    this.outputLimit = outputLimitFor(this.tests);
    this.grammar = GRAMMARS[problem.language];
    this.effort = effortFor(this.grammar);
    this.tokens = lex(this.grammar, code);
    this.calibration = calibration ?? {
      active: this.official,
      slowness: 1,
      isWasteful: false,
      doubts: NO_DOUBTS,
      extrasPassed: new Set(),
    };
    this.credits = this.tests.map(() => new Map());
    this.vetoes = new Vetoes(this.grammar, code, givens.options.vetoed);
    this.holdsHiddenTest = hiddenTestDetector(problem, code);
  }

  /** The same task, for a piece of work that has a deadline of its own. */
  until(deadline: number): RepairTask {
    return deadline === this.deadline ? this : new RepairTask({ ...this.givens, deadline }, this.calibration);
  }

  /** The same task, with so much more work allowed from now. */
  within(ms: number): RepairTask {
    return this.until(this.work.spent + ms);
  }

  get work(): Work {
    return this.sandbox.work;
  }

  /** All the work that the request may take. */
  get budget(): number {
    return budgetOf(this.givens.options, this.grammar);
  }

  get clues(): readonly SourcedClue[] {
    return this.givens.clues ?? [];
  }

  get active(): number[] {
    return this.calibration.active;
  }

  get official(): number[] {
    return this.problem.tests.map((_, test) => test);
  }

  /** The problem's tests, and their other checks. */
  get checks(): number[] {
    return this.owners.map((_, check) => check);
  }

  get extras(): number[] {
    return this.everyTest.slice(this.owners.length);
  }

  /**
   * Whether a fix may miss extra tests, at a price. A suite says what its course wants, and a right program need not
   * agree with a lone reference beyond that.
   */
  get extrasAdvise(): boolean {
    const checks = this.problem.tests.reduce((sum, { unit }) => sum + (unit?.checks.length ?? 0), 0);
    return !this.index.vouched && checks >= THOROUGH_CHECKS;
  }

  get everyTest(): number[] {
    return this.tests.map((_, test) => test);
  }

  get outOfTime(): boolean {
    return this.work.spent >= this.deadline;
  }

  /** The deadline for what may take half of the work that is left. */
  get halfway(): number {
    return (this.work.spent + this.deadline) / 2;
  }

  /** The code that calls the program from outside. */
  get callers(): string {
    return callersOf(this.problem);
  }

  stepLimit(test: number): number {
    const place = this.owners[test] ?? test - this.owners.length + this.problem.tests.length;
    return this.calibration.slowness * (this.index.stepLimits[place] as number);
  }

  /** The real verdicts on a changed program. Its failure is not fit to be shown. */
  verdictsOn(code: string): Promise<Grade> {
    return grade(this.sandbox, withoutChecks(this.problem), code);
  }

  /** Functions that are never called are left out of the program's size, or padding would make any fix look small. */
  isRewrite({ code, cost, rule }: { code: string; cost: number; rule?: string | null }): boolean {
    // Taking a long trial run away from a short function leaves the student's work as it was.
    const isMend = this.clues.some(
      ({ certain, cause, mends }) => certain && cause === rule && mends.some((mend) => mend.cost >= cost),
    );
    // A refusal is a dozen tokens of the language's own, however short the function is.
    const isRefusal = this.extrasAdvise && rule === 'missing-test' && cost <= 2 * REWRITE_FROM.tokens;
    if (cost <= REWRITE_FROM.tokens || isMend || isRefusal) return false;
    const unused = countUnusedTokens(parse(this.problem.language, code), this.callers);
    return cost > REWRITE_FROM.share * (this.tokens.length - unused);
  }

  uses(proposer: ProposerName): boolean {
    return this.givens.proposers.some(({ name }) => name === proposer);
  }

  credit(test: number, run: Run): number {
    if (this.calibration.doubts.distrusted.includes(test)) return 1;
    const known = this.credits[test] as Map<string, number>;
    const key = run.ending === 'finished' ? run.output : `\0${run.output.slice(0, 200)}`;
    let credit = known.get(key);
    if (credit === undefined) {
      credit = creditFor(this.tests[test] as Test, run, this.problem);
      if (this.goal[test] === '0') credit = Number(credit < 1);
      known.set(key, credit);
    }
    return credit;
  }

  /** The mask of a program that earned these credits, as far as screening can tell. */
  maskOf(credits: readonly number[]): Mask {
    const missed = this.owners.filter((owner, check) => (credits[check] ?? Number(check !== owner)) !== 1);
    const failed = new Set([...missed, ...this.calibration.doubts.unseen]);
    return [...this.goal].map((mark, test) => (failed.has(test) === (mark === '1') ? '0' : '1')).join('');
  }

  /** Whether a program with these credits fails only tests that screening cannot see. */
  failsUnseenOnly(credits: readonly number[]): boolean {
    return this.calibration.doubts.unseen.length > 0 && this.checks.every((check) => credits[check] === 1);
  }

  /** Tokens changed from the student's program. */
  costOf(text: string): number {
    return distance(this.tokens, lex(this.grammar, text));
  }

  /** Whether a whole program, whoever proposed it, may be put before the student. */
  mayShow(code: string): boolean {
    if (this.vetoes.barsProgram(code)) return false;
    return !this.addsForbidden(code) && !this.holdsHiddenTest(code) && !losesGivenCode(this.problem, this.code, code);
  }

  /** Whether the text uses a name that the assignment rules out and the student did not. */
  addsForbidden(text: string): boolean {
    const ruledOut = this.problem.forbid.filter((name) => text.includes(name) && !this.tokens.includes(name));
    return ruledOut.length > 0 && lex(this.grammar, text).some((token) => ruledOut.includes(token));
  }
}
