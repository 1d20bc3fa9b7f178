import type { Run } from '../../../sandboxes/sandbox.js';
import { wasteOf } from '../../../sandboxes/work.js';
import { type Grade, passesAll } from '../../problem/index.js';
import { compose, type Edit, type Program } from '../../program/index.js';
import { copiesIn } from '../proposers/copied-slips.js';
import { Ingredients } from '../proposers/ingredients.js';
import type { Context, Propose, Proposer } from '../proposers/proposer.js';
import { Aim } from './aim.js';
import { type Candidate, candidateOf, failing, identityOf, runOn, score, total } from './candidate.js';
import { doubtsOf } from './checks.js';
import { furtherProbes, probesFor } from './probes.js';
import { type Proposal, ProposalQueue } from './proposal-queue.js';
import { NOT_RUN, Screener } from './screener.js';
import { shrink } from './shrink.js';
import { smallSubsets } from './subsets.js';
import type { Suspicion } from './suspicion.js';
import type { RepairTask } from './task.js';

/** Tokens. Dearer edits are paired only when one of them has shown a gain. */
const MAX_PAIRED_COST = 5;
/** A program that is still running after this many times its step limit is taken to be in an endless loop. */
const MAX_SLOWNESS = 20;
/** Room for a slow program's other tests, and for edits that make it slower. */
const SLOWNESS_MARGIN = 4;
/** How likely an edit is in all the copies of its line, against in that line alone. */
const COPIES = { helpful: 4, other: 0.5 };
/** Candidates of one round that fail a probe, and are still scored on all of a suite's checks. */
const SUITE_LEADS = 32;
/** Extra tests among the active ones: some that the program fails, and some that it passes. */
const ACTIVE_EXTRAS = { failing: 8, passing: 4 };

/** Whether it passes no test, and the one that is shown, if any is, runs into a limit. */
function mayFailByLimits(grade: Grade | null): boolean {
  if (!grade?.mask || grade.mask.includes('1')) return false;
  return !grade.failure || ['time', 'memory', 'output'].includes(grade.failure.run.ending);
}

/** The search among the edits of one program: the student's own, or one that earlier edits have brought nearer. */
export class Exploration {
  readonly screener: Screener;
  /** The program as it stands. */
  readonly original = candidateOf([]);
  /** Every candidate that did better than the program as it stands. */
  readonly found: Candidate[] = [];
  private readonly aim: Aim;
  private isAimed = false;
  private readonly queue: ProposalQueue;
  private readonly ingredients = new Ingredients();
  private readonly rounds = new Map<Proposer, number>();
  /** The program's own runs on every test, once it has been screened. */
  private runs: Run[] | null | undefined;
  private readonly tried = new Set<string>();
  /** Edits that have been run alone and compile. */
  readonly usable: Proposal[] = [];
  private readonly extended = new Set<Candidate>();

  constructor(
    private readonly task: RepairTask,
    readonly program: Program,
    private readonly grade: Grade | null,
    /** What produced this program; empty for the student's own. */
    readonly history: readonly Proposal[] = [],
  ) {
    this.screener = new Screener(task, program);
    this.aim = new Aim(this.screener, this.original);
    this.queue = new ProposalQueue(task, program);
    this.queue.suspicion = this.aim.suspicion;
  }

  /** Runs the program as it stands, and tries the first stage's edits. False if it cannot be screened. */
  async begin(): Promise<boolean> {
    const { task, original } = this;
    await this.ask('first');
    const plain = this.runs === undefined ? (await this.screenEverywhere([[]]))[0] : this.runs;
    if (!plain) return false;
    if (this.history.length === 0 && task.calibration.slowness === 1 && (await this.allowSlowness(plain))) {
      this.runs = undefined;
      return this.begin();
    }
    this.runs = plain;
    if (this.history.length === 0) this.compareWithGrade(plain);
    original.credits = plain.map((run, test) => task.credit(test, run));
    if (this.history.length === 0) this.chooseActiveTests();
    original.score = total(original, task.active) / task.active.length;
    if (original.score === 1) original.score += (0.1 * total(original, task.everyTest)) / task.tests.length;
    const ran = await this.tryAlone(this.queue.take(Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY));
    this.usable.push(...ran.flatMap((candidate) => candidate.edits));
    return true;
  }

  /** Asks the proposers that need no model for edits, and rates the places of the program. */
  async propose(): Promise<void> {
    if (!this.isAimed) await (this.history.length > 0 ? this.aim.followChanges() : this.aim.glance());
    this.isAimed = true;
    await this.ask('main');
  }

  /** Rates the places anew, with more work, now that the likeliest edits have failed. */
  async lookCloser(): Promise<void> {
    await this.aim.lookCloser(this.found);
    await this.queueCopies();
  }

  /** The edits that have been tried, each made in every copy of its line. Those that did some good come first. */
  private async queueCopies(): Promise<void> {
    const helpful = new Set(this.found.flatMap(({ edits }) => (edits.length === 1 ? edits : [])));
    const inCopies = copiesIn(this.program);
    const propose: Propose = async (_, suggest) => {
      for (const edit of this.usable) {
        const weight = edit.weight * (helpful.has(edit) ? COPIES.helpful : COPIES.other);
        for (const joint of inCopies(edit)) suggest.under(edit.rule).edit(weight, () => joint, edit.sources[0]);
      }
    };
    if (this.task.uses('mutation'))
      await this.queue.collect({ name: 'mutation', stage: 'main', propose }, this.contextFor(0));
  }

  /** Queues the edits of one stage's proposers. False if they had none. */
  async ask(stage: Proposer['stage']): Promise<boolean> {
    let any = false;
    for (const proposer of this.task.givens.proposers) {
      if (proposer.stage !== stage || this.task.outOfTime) continue;
      const round = this.rounds.get(proposer) ?? 0;
      this.rounds.set(proposer, round + 1);
      if (await this.queue.collect(proposer, this.contextFor(round))) any = true;
    }
    this.screener.declareNewVariables();
    return any;
  }

  get suspicion(): Suspicion {
    return this.aim.suspicion;
  }

  get exhausted(): boolean {
    return this.queue.isEmpty;
  }

  /** Tries the next edits of the queue, each alone. */
  async widen(count: number, bound: number): Promise<void> {
    const ran = await this.tryAlone(this.queue.take(count, bound));
    this.usable.push(...ran.flatMap((candidate) => candidate.edits));
  }

  /** Adds one more edit to each of the most promising candidates. */
  async deepen(parents: Candidate[], count: number, bound: number): Promise<void> {
    const helpful = this.found.filter(({ edits }) => edits.length === 1).sort((a, b) => b.score - a.score);
    const edits = [
      ...new Set([...helpful.slice(0, count / 4).flatMap((each) => each.edits), ...this.queue.ranked(this.usable)]),
    ];
    const children = parents.flatMap((parent) => {
      this.extended.add(parent);
      return edits
        .slice(0, count)
        .filter((edit) => parent.cost + edit.cost < bound && !parent.edits.includes(edit))
        .map((edit) => ({ parent, edits: [...parent.edits, edit] }));
    });
    await this.advance(children);
  }

  /** Tries the likeliest cheap edits two at a time, for faults of which neither half shows any gain alone. */
  async pairUp(count: number, bound: number): Promise<void> {
    const cheap = this.queue
      .ranked(this.usable.filter(({ cost }) => cost <= MAX_PAIRED_COST))
      .slice(0, Math.sqrt(2 * count));
    const pairs = cheap.flatMap((first, i) => cheap.slice(0, i).map((second) => [second, first]));
    await this.advance(
      pairs.filter((edits) => candidateOf(edits).cost < bound).map((edits) => ({ parent: this.original, edits })),
    );
  }

  isExtended(candidate: Candidate): boolean {
    return this.extended.has(candidate);
  }

  /** Tries small parts of each family: two or three edits that help only together. */
  async combineFamilies(count: number, bound: number): Promise<void> {
    const subsets = this.queue.families.flatMap((family) =>
      smallSubsets(family, bound).map((edits) => ({
        edits,
        promise: family.weight / (candidateOf(edits).cost + 2 * edits.length) ** 2,
      })),
    );
    const fresh = subsets
      .sort((a, b) => b.promise - a.promise)
      .filter(({ edits }) => !this.tried.has(identityOf(edits)));
    await this.advance(fresh.slice(0, count).map(({ edits }) => ({ parent: this.original, edits })));
  }

  /** Applies whole families, and takes out again what is not needed. */
  async shrinkFamilies(count: number, maxCost: number): Promise<void> {
    const families = this.queue.families
      .filter(({ edits }) => !this.tried.has(`whole ${identityOf(edits)}`))
      .filter(({ edits }) => edits.length === 1 || candidateOf(edits).cost <= maxCost)
      .sort((a, b) => b.weight - a.weight)
      .slice(0, count);
    for (const { edits } of families) this.tried.add(`whole ${identityOf(edits)}`);
    const wholes = families.map(({ edits, groups }) => ({ best: candidateOf(edits), groups }));
    const ran = await score(
      this.screener,
      wholes.map(({ best }) => best),
    );
    this.keep([
      ...ran,
      ...(await shrink(
        this.screener,
        this.original,
        wholes.filter(({ best }) => ran.includes(best)),
      )),
    ]);
  }

  /** Takes the needless edits out of a candidate. */
  async tighten(candidate: Candidate): Promise<void> {
    if (candidate.edits.length > 1)
      this.keep(await shrink(this.screener, this.original, [{ best: candidate, groups: [] }]));
  }

  /**
   * The first candidate is the program itself. If its runs waste time or memory on each of the problem's tests, they are
   * taken to do so on the extra ones too, where finding out would take longer than the whole search.
   */
  private async screenEverywhere(candidates: Edit[][]): Promise<(Run[] | null)[]> {
    const { task, screener, grade } = this;
    if (mayFailByLimits(grade) || task.calibration.isWasteful) {
      const rows = await screener.screen(candidates, task.official);
      const isWasteful = rows[0]?.every((run, test) => wasteOf(run, task.stepLimit(test)) > 0) ?? false;
      task.calibration.isWasteful ||= isWasteful;
      if (isWasteful) return rows.map((runs) => runs && task.everyTest.map((test) => runs[test] ?? NOT_RUN));
    }
    return screener.screen(candidates, task.everyTest);
  }

  private contextFor(round: number): Context {
    const { task, program, screener, ingredients, grade } = this;
    const { problem, index } = task;
    // The program itself is screened in the same batch, which saves a compilation.
    const run = async (edit: Edit): Promise<Run[] | null> => {
      const [own, edited] = await this.screenEverywhere([[], [edit]]);
      this.runs = own;
      return edited ?? null;
    };
    const mask = task.maskOf(this.original.credits);
    const routines = this.aim.routines(round);
    const { newVariables } = screener;
    const runs = this.runs ?? [];
    return { task, problem, index, program, routines, grade, mask, runs, run, newVariables, ingredients, round };
  }

  /** Tells a slow program from an endless one, and raises the step limits for the first. True if it did. */
  private async allowSlowness(runs: readonly Run[]): Promise<boolean> {
    const { task } = this;
    const cutShort = task.checks.find((test) => runs[test]?.ending === 'time');
    if (cutShort === undefined) return false;
    task.calibration.slowness = MAX_SLOWNESS;
    const run = (await this.screener.screen([[]], [cutShort]))[0]?.[0];
    const needed = run?.ending === 'finished' ? (MAX_SLOWNESS * (run.steps ?? 0)) / task.stepLimit(cutShort) : 0;
    task.calibration.slowness = Math.max(1, Math.ceil(needed * SLOWNESS_MARGIN));
    return task.calibration.slowness > 1;
  }

  private compareWithGrade(runs: readonly Run[]): void {
    const { task, grade } = this;
    if (!task.problem.suites || !grade?.mask || !passesAll(task.goal)) return;
    const passed = task.checks.map((check) => task.credit(check, runs[check] as Run) === 1);
    const { distrusted, unseen } = doubtsOf(grade.mask, task.owners, passed);
    task.calibration.doubts = { distrusted: [...task.calibration.doubts.distrusted, ...distrusted], unseen };
  }

  /** Of each test's other checks, the first that the program fails is active too. */
  private chooseActiveTests(): void {
    const { task, original } = this;
    const missed = failing(original).filter((check) => check >= task.official.length && check < task.owners.length);
    const firstMissed = missed.filter((check, i) => task.owners[check] !== task.owners[missed[i - 1] ?? -1]);
    task.calibration.extrasPassed = new Set(task.extras.filter((test) => original.credits[test] === 1));
    const extras = task.extrasAdvise ? [] : task.extras;
    const [passed, failed] = [
      extras.filter((test) => original.credits[test] === 1),
      extras.filter((test) => original.credits[test] !== 1),
    ];
    task.calibration.active = [
      ...task.official,
      ...firstMissed,
      ...failed.slice(0, ACTIVE_EXTRAS.failing),
      ...passed.slice(0, ACTIVE_EXTRAS.passing),
    ];
  }

  private tryAlone(edits: Proposal[]): Promise<Candidate[]> {
    return this.advance(edits.map((edit) => ({ parent: this.original, edits: [edit] })));
  }

  /** Runs children on a few tests, and scores those that beat their parent there. Gives back all that ran. */
  private async advance(children: { parent: Candidate; edits: Proposal[] }[]): Promise<Candidate[]> {
    const parents = new Map<Candidate, Candidate>();
    for (const { parent, edits } of children) {
      const identity = identityOf(edits);
      if (this.tried.has(identity) || (edits.length > 1 && !compose(edits))) continue;
      this.tried.add(identity);
      parents.set(candidateOf(edits), parent);
    }
    const probes = probesFor(this.task, [...new Set(parents.values())]);
    const ran = await runOn(this.screener, [...parents.keys()], probes);
    const hopeful = ran.filter((child) => {
      const parent = parents.get(child) as Candidate;
      const known = probes.filter((test) => parent.credits[test] !== undefined);
      const mends = known.some((test) => child.credits[test] === 1 && parent.credits[test] !== 1);
      return mends || total(child, known) - total(parent, known) > 1e-9;
    });
    const { promising } = this.task.effort;
    // Where few tests fail, any edit that makes the answer a constant may mend them, and crowd out the right one.
    const isCrowded = this.task.extrasAdvise && hopeful.length > promising;
    const further = isCrowded ? furtherProbes(this.task, [...new Set(parents.values())], probes) : [];
    const done = [...probes, ...further];
    const meritOf = (child: Candidate): number => total(child, done) - child.cost / 100;
    const sieved = await runOn(this.screener, hopeful, further);
    const best = sieved.sort((a, b) => meritOf(b) - meritOf(a)).slice(0, promising);
    const flawless = best.filter((child) => total(child, done) === done.length).length;
    this.keep(await score(this.screener, this.task.extrasAdvise ? best.slice(0, flawless + SUITE_LEADS) : best, done));
    return ran;
  }

  private keep(candidates: Candidate[]): void {
    // A program that reads unset memory can do better than itself.
    const changes = candidates.filter(({ edits }) => edits.length > 0);
    this.found.push(...changes.filter((candidate) => candidate.solved || candidate.score > this.original.score));
  }
}
