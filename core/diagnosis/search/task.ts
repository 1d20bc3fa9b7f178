import type { Run, Sandbox } from '../../../sandboxes/sandbox.js';
import { type Mask, type Problem, passesAll, type Test } from '../../problem/index.js';
import { countUnusedTokens, distance, GRAMMARS, type Grammar, lex, parse } from '../../program/index.js';
import { type Models, NO_MODELS } from '../proposers/models.js';
import { creditFor } from './credit.js';
import { type Effort, effortFor } from './effort.js';
import type { ProposerName, SearchOptions } from './repair.js';
import { outputLimitFor, type RepairIndex } from './repair-index.js';
import { hiddenTestDetector } from './secrets.js';

/** A fix that changes more than this share of the student's tokens, and more than about a line, is a new program. */
const REWRITE_FROM = { share: 0.5, tokens: 16 };

/** One request's search: what stays the same whichever program is being edited. */
export class RepairTask {
  /** The problem's tests, then the extra ones. Tests are known everywhere by their index here. */
  readonly tests: Test[];
  /** The mask that is searched for. A run earns full credit for a test by agreeing with it. */
  readonly goal: Mask;
  readonly outputLimit: number;
  readonly grammar: Grammar;
  readonly effort: Effort;
  readonly tokens: string[];
  /** The tests on which every promising candidate is scored. The rest are run only for those that pass these. */
  active: number[];
  /** Multiplies the index's step limits, for a student whose way takes far more steps than the reference's. */
  slowness = 1;
  private readonly credits: Map<string, number>[];
  private readonly holdsHiddenTest: (changed: string) => boolean;

  constructor(
    readonly sandbox: Sandbox,
    readonly problem: Problem,
    readonly index: RepairIndex,
    /** The student's program, against which every cost is measured. */
    readonly code: string,
    readonly options: SearchOptions,
    /** A `performance.now()` time. */
    public deadline: number,
    readonly models: Models = NO_MODELS,
  ) {
    this.goal = options.want ?? '1'.repeat(problem.tests.length);
    // A program that is meant to fail some tests will fail some extra ones.
    this.tests = [...problem.tests, ...(passesAll(this.goal) ? index.extraTests : [])];
    this.outputLimit = outputLimitFor(this.tests);
    this.grammar = GRAMMARS[problem.language];
    this.effort = effortFor(this.grammar);
    this.tokens = lex(this.grammar, code);
    this.active = this.official;
    this.credits = this.tests.map(() => new Map());
    this.holdsHiddenTest = hiddenTestDetector(problem, code);
  }

  get official(): number[] {
    return this.problem.tests.map((_, test) => test);
  }

  get everyTest(): number[] {
    return this.tests.map((_, test) => test);
  }

  get outOfTime(): boolean {
    return performance.now() >= this.deadline;
  }

  /** Functions that are never called are left out of the program's size, or padding would make any fix look small. */
  isRewrite({ code, cost }: { code: string; cost: number }): boolean {
    if (cost <= REWRITE_FROM.tokens) return false;
    const { language, tests, settings } = this.problem;
    const calls = tests.flatMap(({ input }) => (input.kind === 'stdin' ? [] : input.text));
    const unused = countUnusedTokens(parse(language, code), [settings.prelude, ...calls].join('\n'));
    return cost > REWRITE_FROM.share * (this.tokens.length - unused);
  }

  uses(proposer: ProposerName): boolean {
    return this.options.proposers.includes(proposer);
  }

  credit(test: number, run: Run): number {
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

  /** The mask of a program that earned these credits. */
  maskOf(credits: readonly number[]): Mask {
    return [...this.goal].map((mark, test) => ((credits[test] === 1) === (mark === '1') ? '1' : '0')).join('');
  }

  /** Tokens changed from the student's program. */
  costOf(text: string): number {
    return distance(this.tokens, lex(this.grammar, text));
  }

  /** Whether a whole program, whoever proposed it, may be put before the student. */
  mayShow(code: string): boolean {
    return !this.addsForbidden(code) && !this.holdsHiddenTest(code);
  }

  /** Whether the text uses a name that the assignment rules out and the student did not. */
  addsForbidden(text: string): boolean {
    const ruledOut = this.problem.forbid.filter((name) => text.includes(name) && !this.tokens.includes(name));
    return ruledOut.length > 0 && lex(this.grammar, text).some((token) => ruledOut.includes(token));
  }
}
